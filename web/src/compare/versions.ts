// Any two versions of the learner's code side by side: their figures, and what changed.

import type { Report } from "../api/report";
import { ACTIVITIES, type Activity } from "../api/timing";
import { normalised } from "../editor/editor";
import { type Child, h } from "../page/dom";
import { t } from "../page/text";
import { bytes, count, time } from "../page/units";
import { row, table } from "../page/widgets";
import { findingTitle } from "../report/findings";
import { note } from "../report/parts";
import { TONES, sourceBadge } from "../report/verdict";
import { type DiffLine, diff, folded, isChanged } from "./diff";
import { gain } from "./shown";

export interface Version {
  name: string;
  source: string;
  report?: Report;
}

type Figure = [name: string, read: (report: Report) => Child];

const CONTEXT_LINES = 3;

function spent(activity: Activity): Figure {
  const read = ({ breakdown }: Report): Child => {
    const part = breakdown?.parts.find((each) => each.activity === activity);
    const amount = part && [part.count > 0 && `${count(part.count)}×`, part.bytes > 0 && bytes(part.bytes)].filter(Boolean).join(" · ");
    return part && h("span", {}, time(part.time_us), h("small", {}, amount));
  };
  return [t(`wb-activity-${activity}`), read];
}

function causes({ findings }: Report): Child {
  const titles = new Set(findings.filter(({ severity }) => severity !== "note").map((finding) => findingTitle(finding) ?? finding.kind));
  return titles.size > 0 && h("ul", {}, ...[...titles].map((title) => h("li", {}, title)));
}

function figures(versions: Version[]): HTMLElement {
  const all: Figure[] = [
    [t("wb-attempts-checks"), ({ checks }) => checks.length > 0 && `${checks.filter(({ passed }) => passed).length} / ${checks.length}`],
    [t("wb-attempts-time"), ({ timing }) => timing && h("span", {}, h("b", {}, time(timing.total_us)), " ", sourceBadge(timing.source))],
    ...ACTIVITIES.map(spent),
    [t("wb-attempts-findings"), causes],
  ];
  const rows = all.flatMap(([name, read]) => {
    const cells = versions.map(({ report }) => report && read(report));
    return cells.some(Boolean) ? [row(name, ...cells.map((cell) => cell || "–"))] : [];
  });
  const verdicts = versions.map(({ report }) => (report ? h("span", { class: `badge ${TONES[report.status]}` }, t(`wb-status-${report.status}`)) : t("wb-attempts-not-run")));
  const headings = versions.map(({ name }, index) => h("span", {}, t(index === 0 ? "wb-attempts-older-one" : "wb-attempts-newer-one"), h("small", {}, name)));
  return table(t("wb-attempts-compared"), [t("wb-attempts-which"), ...headings], [row(t("wb-attempts-verdict"), ...verdicts), ...rows]);
}

function speed(older?: Report, newer?: Report): Child {
  if (!older?.timing || !newer?.timing) return undefined;
  const alike = older.device?.name === newer.device?.name && older.timing.source === newer.timing.source;
  if (!alike) return note(t("wb-compare-unlike"));
  return h("p", {}, sourceBadge(newer.timing.source), " ", h("strong", {}, t("wb-attempts-gain", { gain: gain(newer.timing.total_us, older.timing.total_us) })));
}

function diffRow(line: DiffLine | number): HTMLElement {
  if (typeof line === "number") return h("div", { class: "wb-skipped" }, t("wb-attempts-unchanged", { count: count(line) }));
  const [tag, sign] = line.after === undefined ? (["del", "−"] as const) : line.before === undefined ? (["ins", "+"] as const) : (["span", ""] as const);
  const numbers = [line.before, line.after].map((number) => h("small", { "aria-hidden": "true" }, String(number ?? "")));
  return h(tag, {}, ...numbers, h("small", {}, sign), h("code", {}, line.text));
}

export function versionsView(older: Version, newer: Version): HTMLElement {
  const linesOf = ({ source }: Version): string[] => normalised(source).replace(/\n$/, "").split("\n");
  const lines = diff(linesOf(older), linesOf(newer));
  const changes = h("div", { class: "wb-diff", role: "group", "aria-label": t("wb-attempts-diff"), tabindex: 0 });
  for (const line of folded(lines, CONTEXT_LINES)) changes.append(diffRow(line));
  return h(
    "div",
    { class: "wb-versions" },
    h("h3", {}, t("wb-attempts-compared")),
    figures([older, newer]),
    speed(older.report, newer.report),
    h("h3", {}, t("wb-attempts-diff")),
    lines.some(isChanged) ? changes : note(t("wb-attempts-same")),
  );
}
