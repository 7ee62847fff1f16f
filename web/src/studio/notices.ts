// What the editor has to say around the text: faults, and whatever stands in the way of saving.

import { type Child, button, fill, h } from "../page/dom";
import { t } from "../page/text";
import { sentence } from "../report/parts";
import type { Draft, Fault, Spot } from "./api";
import type { Sheet } from "./sheet";

const MAX_LISTED = 100;

export interface Commands {
  open(spot: Spot): void;
  stamp(): void;
}

export function faultView(fault: Fault, open: (spot: Spot) => void, tone = "error"): HTMLElement {
  const place = button({}, () => open(fault), fault.line === null ? fault.file : `${fault.file}:${fault.line}`);
  return h("li", { class: tone, lang: "en" }, place, h("span", {}, ...sentence(fault.problem)), h("small", {}, ...sentence(fault.fix)));
}

/** Leaves an element alone if it would look the same, so that focus and selections stay. */
function update(element: HTMLElement, ...children: Child[]): void {
  const next = h("div", {}, ...children);
  if (next.innerHTML !== element.innerHTML.replaceAll(' open=""', "")) fill(element, ...next.childNodes);
}

/** The open file's come first. Warnings about other files do not open the list by themselves. */
export function showFaults(element: HTMLElement, { faults, gaps }: Draft, path: string, open: (spot: Spot) => void): void {
  const isHere = ({ file }: Fault): boolean => file === path;
  const items = [
    ...faults.filter(isHere).map((fault) => faultView(fault, open)),
    ...gaps.filter(isHere).map((gap) => faultView(gap, open, "warning")),
    ...faults.filter((fault) => !isHere(fault)).map((fault) => faultView(fault, open)),
  ];
  const isPressing = String(items.length > 0);
  if (element.dataset.pressing !== isPressing) element.toggleAttribute("open", items.length > 0);
  element.dataset.pressing = isPressing;
  items.push(...gaps.filter((gap) => !isHere(gap)).map((gap) => faultView(gap, open, "warning")));
  const summary = h(
    "summary",
    {},
    faults.length > 0 ? h("span", { class: "badge error" }, t("studio-js-faults", { count: faults.length })) : h("span", { class: "badge ok" }, t("studio-js-no-faults")),
    gaps.length > 0 && h("span", { class: "badge warning" }, t("studio-js-warnings", { count: gaps.length })),
  );
  update(element, summary, items.length > 0 && h("ul", { class: "studio-faults" }, ...items.slice(0, MAX_LISTED)));
  element.hidden = false;
}

export function statusOf(sheet: Sheet): string {
  if (sheet.isSaved) return sheet.revision === null ? "" : t("studio-js-saved");
  if (sheet.trouble?.passing) return t("studio-js-kept");
  return t(sheet.trouble || sheet.conflict ? "studio-js-unsaved" : "studio-js-saving");
}

function notice(tone: string, text: string, ...rest: Child[]): HTMLElement {
  return h("div", { class: `studio-notice ${tone}`, role: tone === "info" ? undefined : "alert" }, h("p", {}, text), ...rest);
}

function act(label: string, press: () => void): HTMLElement {
  return button({ class: "button small" }, press, t(label));
}

function listing(text: string): HTMLElement {
  return h("pre", { tabindex: 0, role: "group", "aria-label": t("studio-js-saved-text") }, text);
}

/** With the lines marked that `mine` lacks. */
function theirListing(theirs: string, mine: string): HTMLElement {
  const own = new Set(mine.split("\n"));
  const pre = listing("");
  fill(pre, ...theirs.split("\n").flatMap((line) => [own.has(line) ? line : h("mark", {}, line), "\n"]));
  requestAnimationFrame(() => (pre.scrollTop = (pre.querySelector("mark")?.offsetTop ?? 0) - pre.clientHeight / 3));
  return pre;
}

function conflictView(sheet: Sheet): Child {
  if (!sheet.conflict) return undefined;
  const { text, editor } = sheet.conflict;
  const words = text === null ? t("studio-js-conflict-deleted") : t("studio-js-conflict", { name: editor ?? t("studio-js-someone") });
  const choices = [act("studio-js-keep-mine", () => sheet.settle("mine")), act("studio-js-take-theirs", () => sheet.settle("theirs"))];
  return notice("warning", words, text !== null && theirListing(text, sheet.text), ...choices);
}

function asideView(sheet: Sheet): Child {
  const { aside, replacedBy } = sheet;
  if (aside.length === 0) return undefined;
  const words = replacedBy ? t("studio-js-replaced", { name: replacedBy.editor ?? t("studio-js-someone") }) : t("studio-js-set-aside");
  const forget = act("studio-js-forget", () => sheet.setAside([]));
  return notice("info", words, forget, ...aside.map((text) => h("details", {}, h("summary", {}, t("studio-js-aside-text")), listing(text))));
}

export function showNotices(element: HTMLElement, sheet: Sheet, all: Sheet[], draft: Draft | undefined, commands: Commands): void {
  const { path, trouble } = sheet;
  const stuck = all.filter((other) => other !== sheet && !other.isSaved && (other.conflict ?? other.trouble));
  const needsStamp = draft?.gaps.some(({ file, fix }) => file === path && fix.includes("course stamp"));
  const decide = h("a", { class: "button small", href: `${location.pathname}/publish#changes` }, t("studio-js-decide"));
  // Buttons hold on to their sheet, so another file's never stay.
  if (element.dataset.file !== path) fill(element);
  element.dataset.file = path;
  update(
    element,
    conflictView(sheet),
    trouble && !trouble.passing && notice("warning", trouble.message),
    ...stuck.map((other) => notice("warning", t("studio-js-unsaved-other", { name: other.path }), act("studio-js-open", () => commands.open({ file: other.path })))),
    draft?.files.some((file) => file.path === path && file.overtaken) && notice("warning", t("studio-js-overtaken"), decide),
    asideView(sheet),
    needsStamp && notice("info", t("studio-js-stamp-text"), act("studio-js-stamp", () => commands.stamp())),
    sheet.revision === null && sheet.isSaved && notice("info", t("studio-js-new-file")),
  );
}
