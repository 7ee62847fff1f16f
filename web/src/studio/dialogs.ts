// Asks what is needed to add, rename or delete a part of the course.

import { asRefusal } from "../api/client";
import { type Child, button, fill, h } from "../page/dom";
import { t } from "../page/text";
import { uniqueId } from "../page/widgets";
import { type Draft, type Titled, languageOf } from "./api";
import { suggestId } from "./ids";

/** Carries a change out, or throws a refusal. */
export type Change = (body: Record<string, unknown>) => Promise<void>;

function field(label: string, control: HTMLElement): HTMLElement {
  control.id = uniqueId();
  return h("div", { class: "field" }, h("label", { for: control.id }, t(`studio-js-field-${label}`)), control);
}

function input(name: string, value = "", pattern?: string): HTMLInputElement {
  const isProse = name === "title";
  return h("input", { name, value, pattern, required: true, autocomplete: "off", autocapitalize: isProse ? undefined : "none", spellcheck: String(isProse) });
}

function select(name: string, options: Titled[], chosen?: string): HTMLSelectElement {
  return h("select", { name, required: true }, ...options.map(({ id, title }) => h("option", { value: id, selected: id === chosen }, title)));
}

function ask(title: string, about: string, fields: Child[], verb: string, send: (values: Record<string, unknown>) => Promise<void>): HTMLFormElement {
  const refusal = h("div", { role: "alert" });
  const heading = h("h2", { id: uniqueId() }, title);
  const go = h("button", { class: `button ${verb === "delete" ? "danger" : "primary"}` }, t(`studio-js-${verb}-go`));
  const cancel = button({ class: "button quiet", autofocus: fields.length === 0 }, () => dialog.close(), t("studio-js-cancel"));
  const form = h("form", {}, heading, h("p", { class: "muted" }, about), refusal, ...fields, h("div", { class: "actions" }, go, cancel));
  const dialog = h("dialog", { class: "card studio-dialog", "aria-labelledby": heading.id }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go.disabled = true;
    send(Object.fromEntries(new FormData(form)))
      .then(() => dialog.close())
      .catch((error: unknown) => fill(refusal, h("p", { class: "notice error" }, asRefusal(error).message)))
      .finally(() => (go.disabled = false));
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return form;
}

/** `offer` is a button of the Add menu. The fields start from where the open file is. */
export function askToAdd(offer: HTMLElement, draft: Draft, path: string, change: Change): void {
  const { add = "", fields = "", about = "" } = offer.dataset;
  const { lessons = [], exercises = [], languages = [] } = draft.outline ?? {};
  const [folder, id] = path.split("/");
  const lesson = folder === "lessons" ? id : exercises.find((exercise) => folder === "exercises" && exercise.id === id)?.lesson;
  const exercise = folder === "exercises" ? id : exercises.find((each) => each.lesson === lesson)?.id;
  const kinds = (...ids: string[]): HTMLElement => field("kind", select("kind", ids.map((kind) => ({ id: kind, title: t(`studio-js-kind-${kind}`) }))));
  const originals = draft.files.filter((file) => !languageOf(file.path) && /(\.md|\.svg|\bcourse\.toml|\bquiz\.toml)$/.test(file.path));
  const makers: Record<string, () => HTMLElement> = {
    title: () => field("title", input("title")),
    id: () => field("id", input("id", "", "[a-z0-9\\-]{1,64}")),
    lesson: () => field("lesson", select("lesson", lessons, lesson)),
    exercise: () => field("exercise", select("exercise", exercises, exercise)),
    question: () => kinds("one", "several", "order", "number", "predict"),
    "exercise-kind": () => kinds("function", "program"),
    original: () => field("original", select("path", originals.map((file) => ({ id: file.path, title: file.path })), path)),
    language: () => field("language", input("language", languages[1])),
    path: () => field("path", input("path", path.replace(/[^/]*$/, ""))),
  };
  const controls = fields.split(" ").map((name) => makers[name]?.());
  const form = ask(t("studio-js-add", { name: offer.textContent }), about, controls, "add", (values) => change({ action: `add-${add}`, ...values }));
  const [titleInput, idInput] = ["title", "id"].map((name) => form.querySelector<HTMLInputElement>(`[name=${name}]`));
  if (titleInput && idInput) suggestId(titleInput, idInput);
}

export function askToRename(path: string, change: Change): void {
  const to = field("path", input("to", path));
  ask(t("studio-js-rename", { name: path }), t("studio-js-rename-about"), [to], "rename", (values) => change({ action: "rename", path, ...values }));
}

/** `revisions` gives what the author has seen, so that nobody else's newer work goes unseen. */
export function askToDelete(path: string, revisions: () => Promise<Record<string, string>>, change: Change): void {
  const remove = async (): Promise<void> => change({ action: "delete", path, revisions: await revisions() });
  ask(t("studio-js-delete", { name: path }), t("studio-js-delete-about"), [], "delete", remove);
}
