// The place where a run is seen: first its progress, then its report.

import { asRefusal } from "../api/client";
import type { Report } from "../api/report";
import { type Progress, follow, isInspected } from "../api/runs";
import type { Rival } from "../compare/rivals";
import { type Child, fill, h } from "../page/dom";
import { t } from "../page/text";
import { cancelView, cancelledView, progressView, refusalView } from "./progress";
import { ReportView } from "./report";
import type { Source } from "./source";

export interface Job {
  /** Gives the id of a new or an earlier run. Called again for "Try again". */
  start(): Promise<string>;
  source: Source;
  /** Says what goes beside the verdict. */
  finished?(report: Report): Child;
  /** Hears of an inspection that came after the verdict. */
  inspected?(report: Report): void;
  /** What the run with this id can be compared with. */
  rivals?(id: string): Promise<Rival[]>;
}

export class RunPanel {
  private readonly status = h("div", { class: "wb-status", role: "status", tabindex: -1 });
  private readonly controls = h("div");
  private readonly body = h("div");
  readonly element = h("div", { class: "wb-panel" }, this.status, this.controls, this.body);
  private view: ReportView | undefined;
  private following = new AbortController();
  private inspecting = new AbortController();

  /** A newer job takes the panel over; the older one goes on, and is found among the attempts. */
  async watch(job: Job): Promise<void> {
    this.following.abort();
    const { signal } = (this.following = new AbortController());
    const tell = (progress: Progress): void => fill(this.status, progressView(progress));
    tell("sending");
    this.body.inert = true;
    fill(this.controls);
    try {
      const id = await job.start();
      const tellWithCancel = (progress: Progress): void => {
        if (!this.controls.firstChild) fill(this.controls, cancelView(id));
        tell(progress);
      };
      const [run, rivals = []] = await Promise.all([follow(id, tellWithCancel, signal), job.rivals?.(id)]);
      if (run?.cancelled && !signal.aborted) this.showCancelled();
      const report = run?.report;
      if (!report || signal.aborted) return;
      this.inspecting.abort();
      this.view?.dispose();
      job.source.mark(null);
      this.view = new ReportView(report, job.source, { id, rivals, onward: job.finished?.(report) });
      fill(this.body, this.view.element);
      this.announce(t(`wb-status-${report.status}`));
      if (report.inspection === "pending") void this.awaitInspection(id, report, job);
    } catch (error) {
      if (!signal.aborted) fill(this.status, refusalView(asRefusal(error), () => void this.watch(job)));
    } finally {
      if (!signal.aborted) {
        this.body.inert = false;
        if (this.controls.contains(document.activeElement)) this.status.focus({ preventScroll: true });
        fill(this.controls);
      }
    }
  }

  /** The last report goes too, or it would pass for this run's. */
  private showCancelled(): void {
    this.inspecting.abort();
    this.view?.dispose();
    this.view = undefined;
    fill(this.body);
    fill(this.status, cancelledView());
  }

  private announce(text: string): void {
    fill(this.status, h("span", { class: "visually-hidden" }, text));
  }

  private async awaitInspection(id: string, verdict: Report, job: Job): Promise<void> {
    const { signal } = (this.inspecting = new AbortController());
    const run = await follow(id, () => undefined, signal, isInspected).catch((error: unknown) => void asRefusal(error));
    if (signal.aborted) return;
    const report = run?.report ?? { ...verdict, inspection: "skipped" };
    this.view?.update(report);
    job.inspected?.(report);
    // A newer job's progress may be there by now.
    if (!this.body.inert) this.announce(t(report.inspection === "done" ? "wb-inspection-done" : "wb-inspection-skipped"));
  }
}
