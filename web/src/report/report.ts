// A whole report, in the order in which a learner needs it.

import type { KernelResources, Report } from "../api/report";
import { Comparison } from "../compare/comparison";
import type { Rival } from "../compare/rivals";
import type { Shown } from "../compare/shown";
import { Inspector } from "../inspect/inspector";
import { type Child, fill, h } from "../page/dom";
import { keepingPlace } from "../page/place";
import { t } from "../page/text";
import { bytes, count } from "../page/units";
import { row, table } from "../page/widgets";
import { Timeline } from "../timeline/timeline";
import { showRun } from "../tutor/surroundings";
import { breakdownView } from "./breakdown";
import { failedChecks, passedChecks } from "./checks";
import { Findings } from "./findings";
import { fold, part } from "./parts";
import { sharingView } from "./sharing";
import type { Source } from "./source";
import { sourceBadge, verdict } from "./verdict";

/** What is known of a run of the learner's own, and not of a recording. */
export interface Occasion {
  id: string;
  /** Goes beside the verdict: what to do next. */
  onward: Child;
  rivals: Rival[];
}

function printed(label: string, text: string): HTMLElement {
  return h("pre", { class: "wb-output", tabindex: 0, role: "group", "aria-label": label }, text);
}

function resources(kernels: KernelResources[]): HTMLElement {
  const columns = ["kernel", "registers", "shared", "stack", "spill"].map((name) => t(`wb-resource-${name}`));
  const rows = kernels.map((kernel) =>
    row(h("code", {}, kernel.name), count(kernel.registers), bytes(kernel.shared_bytes), bytes(kernel.stack_bytes), bytes(kernel.spill_bytes)),
  );
  return table(t("wb-resources"), columns, rows);
}

function labLinks(id: string): HTMLElement {
  const link = (lab: string): HTMLElement => h("a", { class: "button small", href: `/labs/${lab}?run=${encodeURIComponent(id)}` }, t(`wb-open-${lab}`));
  return h("p", { class: "wb-row" }, link("roofline"), link("occupancy"));
}

export class ReportView {
  readonly element = h("div", { class: "wb-report" });
  private readonly head = h("div");
  private readonly spending = h("div");
  private readonly findings: Findings;
  private readonly inspector: Inspector;
  private readonly timeline: Timeline | undefined;
  private readonly comparison: Comparison | undefined;
  private beside: Shown | undefined;

  constructor(
    private report: Report,
    source: Source,
    private readonly occasion?: Occasion,
  ) {
    const { checks, stdout, stderr, kernels, compiler_output, timing, operations } = report;
    this.findings = new Findings(source);
    this.inspector = new Inspector(source);
    if (report.calls.length + operations.length > 0) this.timeline = new Timeline(report, source);
    if (this.timeline && timing && occasion) this.comparison = new Comparison(report, source, occasion, (shown) => this.compare(shown));
    const output = [stdout && part(t("wb-stdout"), printed(t("wb-stdout"), stdout)), stderr && part(t("wb-stderr"), printed(t("wb-stderr"), stderr))];
    // What a program with no checks prints is its result.
    const [early, late] = checks.length === 0 ? [output, []] : [[], output];
    fill(
      this.element,
      this.head,
      this.findings.causes,
      failedChecks(checks),
      ...early,
      this.timeline && part([t("wb-timeline"), " ", timing && sourceBadge(timing.source)], this.timeline.element),
      this.comparison?.element,
      this.spending,
      occasion && operations.some(({ launch }) => launch) && labLinks(occasion.id),
      ...late,
      passedChecks(checks),
      this.findings.notes,
      this.inspector.element,
      compiler_output && fold(t("wb-compiler-output"), report.status === "compile-error", printed(t("wb-compiler-output"), compiler_output)),
      kernels.length > 0 && fold(t("wb-resources"), false, resources(kernels)),
      occasion && sharingView(occasion.id, report),
    );
    this.update(report);
  }

  /** Takes in what an inspection added. The timeline, and whatever the learner has opened or chosen, stay. */
  update(report: Report): void {
    this.report = report;
    const previous = this.occasion?.rivals.find(({ glance }) => glance)?.glance;
    keepingPlace(this.element, () => {
      fill(this.head, verdict(report, this.occasion?.onward, previous));
      this.findings.show(report);
      this.showBreakdown();
      this.inspector.show(report, Boolean(this.occasion));
      if (this.occasion) showRun({ id: this.occasion.id, report, element: this.element });
    });
  }

  dispose(): void {
    this.timeline?.dispose();
    this.comparison?.dispose();
  }

  private compare(shown: Shown | undefined): void {
    this.beside = shown;
    keepingPlace(this.element, () => {
      this.timeline?.showBelow(shown);
      this.showBreakdown();
    });
  }

  private showBreakdown(): void {
    const { breakdown, timing, operations } = this.report;
    if (!breakdown || !timing || operations.length === 0) return fill(this.spending);
    const { beside } = this;
    const other = beside?.breakdown ? { name: beside.name, source: beside.timing, breakdown: beside.breakdown } : undefined;
    fill(this.spending, breakdownView({ name: t("wb-this-run"), source: timing.source, breakdown }, other));
  }
}
