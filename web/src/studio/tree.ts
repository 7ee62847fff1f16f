// The files, in the order of the course: each lesson with its exercises.

import { type Child, fill, h } from "../page/dom";
import { t } from "../page/text";
import { type Draft, type Listed, languageOf } from "./api";

/** What an author reaches for first comes first. */
const ORDER = [/^course\./, /\/(lesson|exercise)\.(\w+\.)?md$/, /\/quiz\./, /\/starter\./, /\/solution\./, /\/oracle\./, /\/exercise\.toml$/];

function rank({ path }: Listed): number {
  const found = ORDER.findIndex((pattern) => pattern.test(path));
  return (found < 0 ? ORDER.length : found) * 2 + (languageOf(path) && found >= 0 ? 1 : 0);
}

export class Tree {
  /** Groups that the author has opened or closed, by folder. */
  private readonly chosen = new Map<string, boolean>();
  private shown = "";

  constructor(
    private readonly element: HTMLElement,
    open: (path: string) => void,
  ) {
    element.addEventListener("click", (event) => {
      const target = event.target as Element;
      const group = target.closest("summary")?.parentElement as HTMLDetailsElement | undefined;
      if (group) this.chosen.set(group.dataset.key ?? "", !group.open);
      const path = target.closest("a")?.dataset.key;
      if (path === undefined || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      open(path);
    });
  }

  show(draft: Draft, current: string): void {
    const left = new Set(draft.files);
    const faulty = new Set(draft.faults.map(({ file }) => file));
    const isPublished = draft.files.some(({ changed }) => !changed);
    const link = ({ path, changed }: Listed, folder: string): HTMLElement => {
      const mark = faulty.has(path) ? "has-faults" : changed && isPublished && "changed";
      const sign = mark && h("span", { class: `studio-${mark}`, role: "img", title: t(`studio-js-${mark}`) }, mark === "changed" ? "•" : "!");
      const attributes = { href: `?file=${encodeURIComponent(path)}`, "data-key": path, "aria-current": path === current && "true" };
      return h("li", {}, h("a", attributes, h("span", {}, path.slice(folder.length)), sign));
    };
    const group = (title: string, folder: string, takes: (path: string) => boolean, inner: Child[] = [], key = folder): Child => {
      const files = [...left].filter(({ path }) => takes(path)).sort((a, b) => rank(a) - rank(b));
      for (const file of files) left.delete(file);
      if (files.length === 0 && !inner.some(Boolean)) return undefined;
      const list = h("ul", {}, ...files.map((file) => link(file, folder)), ...inner);
      const open = this.chosen.get(key) ?? (draft.files.length <= 30 || list.querySelector("[aria-current], .studio-has-faults") !== null);
      return h("li", {}, h("details", { open, "data-key": key }, h("summary", {}, title), list));
    };
    const within = (title: string, folder: string, inner?: Child[]): Child => group(title, folder, (path) => path.startsWith(folder), inner);
    const { lessons = [], exercises = [] } = draft.outline ?? {};
    const tree = h(
      "ul",
      {},
      group(t("studio-js-group-course"), "", (path) => !path.includes("/") || path.startsWith("pages/")),
      ...lessons.map(({ id, title }, index) => {
        const own = exercises.filter(({ lesson }) => lesson === id).map((exercise) => within(exercise.title, `exercises/${exercise.id}/`));
        return within(`${index + 1}. ${title}`, `lessons/${id}/`, own);
      }),
      within(t("studio-js-group-examples"), "examples/"),
      within(t("studio-js-group-diagrams"), "diagrams/"),
      group(t("studio-js-group-other"), "", () => true, [], "other"),
    );
    if (tree.outerHTML === this.shown) return;
    this.shown = tree.outerHTML;
    const focused = this.element.querySelector(":focus")?.closest<HTMLElement>("[data-key]")?.dataset.key;
    fill(this.element, tree);
    if (focused !== undefined) tree.querySelector<HTMLElement>(`a[data-key="${CSS.escape(focused)}"], [data-key="${CSS.escape(focused)}"] > summary`)?.focus();
  }

  /** Lets the groups around a file open again. */
  reveal(path: string): void {
    const link = this.element.querySelector(`a[data-key="${CSS.escape(path)}"]`);
    for (const group of this.element.querySelectorAll("details")) if (group.contains(link)) this.chosen.delete(group.dataset.key ?? "");
  }
}
