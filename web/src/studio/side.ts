// The pane beside the text: the preview, a run's report, or the format's snippets.

import { fill, find, h } from "../page/dom";
import { t } from "../page/text";
import { checkbox, choice } from "../page/widgets";
import { type Draft, languageOf } from "./api";

type View = "preview" | "result" | "guide";

export class Side {
  language = "";
  keys = false;
  readonly result = find("#studio_result");
  readonly guide = h("div", { id: "studio_guide", hidden: true });
  private readonly preview = find("#studio_preview");
  private readonly languages = h("select", { "aria-label": t("studio-js-language"), hidden: true });
  private readonly answers: HTMLElement;
  private readonly views: HTMLElement;
  private readonly old = h("p", { class: "studio-notice warning" }, t("studio-js-old-preview"));
  private shown: { path: string; html: string | null } | undefined;
  private section: string | undefined;

  constructor(
    private readonly course: string,
    refresh: () => void,
    private readonly open: (path: string) => void,
  ) {
    const names: View[] = ["preview", "result", "guide"];
    this.views = choice(t("studio-js-show"), names.map((name) => [name, t(`studio-js-${name}`)]), "preview", (view) => this.turnTo(view));
    const showKeys = (keys: boolean): void => {
      this.keys = keys;
      refresh();
    };
    this.answers = checkbox(false, showKeys, t("studio-js-keys"));
    this.languages.addEventListener("change", () => {
      this.language = this.languages.value;
      refresh();
    });
    fill(find("#studio_views"), this.views, this.answers, this.languages);
    fill(this.result, h("p", { class: "muted" }, t("studio-js-no-result")));
    this.result.after(this.guide);
    this.preview.addEventListener("click", (event) => this.follow(event));
    this.preview.addEventListener("submit", (event) => void this.answer(event));
  }

  turnTo(view: View): void {
    find<HTMLInputElement>(`[value=${view}]`, this.views).checked = true;
    for (const [name, element] of Object.entries({ preview: this.preview, result: this.result, guide: this.guide })) element.hidden = name !== view;
  }

  /** A translation is previewed in its language, and a text that is no translation in the main one. */
  opened(path: string): void {
    this.language = languageOf(path) ?? (/\.(md|toml)$/.test(path) ? "" : this.language);
    if (/\.(md|toml|svg)$/.test(path) && !this.result.hidden && !path.endsWith("exercise.toml")) this.turnTo("preview");
  }

  show({ preview: html, outline }: Draft, path: string): void {
    const tags = outline?.languages ?? [];
    if (tags.join() !== [...this.languages.options].map(({ value }) => value).join()) fill(this.languages, ...tags.map((tag) => h("option", {}, tag)));
    this.languages.value = tags.includes(this.language) ? this.language : (tags[0] ?? "");
    this.languages.hidden = tags.length < 2;
    const isSameFile = this.shown?.path === path;
    // While a file is half typed, its last preview is of more use than none.
    if (html === null && isSameFile && this.shown?.html) return this.preview.prepend(this.old);
    this.old.remove();
    if (!isSameFile) this.section = undefined;
    if (html !== this.shown?.html) {
      const { scrollTop } = this.preview;
      const opened = [...this.preview.querySelectorAll("details")].map(({ open }) => open);
      // The server made it of its own tags and escaped text, as it does for learners.
      if (html !== null) this.preview.innerHTML = html;
      else fill(this.preview, h("p", { class: "muted" }, t("studio-js-no-preview")));
      if (isSameFile) this.preview.querySelectorAll("details").forEach((fold, index) => (fold.open ||= opened[index] ?? false));
      this.preview.scrollTop = isSameFile ? scrollTop : 0;
    }
    this.shown = { path, html };
    this.answers.hidden = !this.preview.querySelector(".question");
  }

  /** Brings the part that the cursor is in into sight. `above` is the text up to there. */
  keepUp(path: string, above: string): void {
    if (this.shown?.path !== path) return;
    const last = (pattern: RegExp): string | undefined => [...above.matchAll(pattern)].at(-1)?.[1];
    const [, folder, name] = /^(diagrams|examples)\/([a-z0-9-]+)/.exec(path) ?? [];
    const question = last(/^id\s*=\s*["']([a-z0-9-]+)/gm);
    const step = last(/^## .*\{#([a-z0-9-]+)\}/gm);
    let section = step ? `[id="${step}"]` : "h1";
    if (folder) section = folder === "diagrams" ? `figure:has([id^="diagram-${name}"])` : `figure:has(a[href$="example=${name}"])`;
    else if (/\/quiz\./.test(path) && question) section = `#quiz-${question}`;
    else if (path.endsWith("/exercise.toml")) section = ".wb-contract";
    const target = this.preview.querySelector(section);
    if (section === this.section || !target || this.preview.clientHeight === 0) return;
    this.section = section;
    this.reach(section === "h1" ? undefined : target);
  }

  private reach(target: Element | undefined): void {
    this.preview.scrollTop = target ? this.preview.scrollTop + target.getBoundingClientRect().top - this.preview.getBoundingClientRect().top - 16 : 0;
  }

  /** A link within the course opens its file, as the page that it names may not be published. */
  private follow(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (!link) return;
    const url = new URL(link.href);
    const example = url.searchParams.get("example");
    const rest = url.origin === location.origin ? url.pathname.split(`/courses/${this.course}/`)[1] : undefined;
    if (url.origin === location.origin && url.pathname === "/playground" && example) this.open(`examples/${example}.cu`);
    else if (rest === undefined) return void Object.assign(link, { target: "_blank", rel: "noopener" });
    else if (rest.startsWith("exercises/")) this.open(`${rest}/exercise.md`);
    else this.open(rest === "glossary" || rest.startsWith("pages/") ? `${rest}.md` : `lessons/${rest}/lesson.md`);
    event.preventDefault();
  }

  private async answer(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const body = new URLSearchParams([...new FormData(form)] as [string, string][]);
    const response = await fetch(form.action, { method: "POST", body }).catch(() => undefined);
    const card = form.closest(".question");
    if (!response?.ok || response.redirected || !card) return;
    const { id } = card;
    card.outerHTML = await response.text();
    this.preview.querySelector<HTMLElement>(`#${id} [data-feedback]`)?.focus();
  }
}
