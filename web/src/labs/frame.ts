// Any lab, on its own page or inside a lesson: running it, and choosing between its results.

import { asRefusal, get, send } from "../api/client";
import { type Progress, type Run, follow, queue } from "../api/runs";
import { button, fill, h } from "../page/dom";
import { icon } from "../page/icons";
import { learn, t } from "../page/text";
import { choice } from "../page/widgets";
import { cancelView, cancelledView, progressView, refusalView } from "../report/progress";
import { provenance } from "../report/verdict";
import type { LabResult, Open, Part, View } from "./lab";

const LABS: Record<string, () => Promise<{ open: Open<never, never> }>> = {
  transfer: () => import("./transfer/transfer"),
  streams: () => import("./streams/streams"),
  coalescing: () => import("./coalescing/coalescing"),
  occupancy: () => import("./occupancy/occupancy"),
  instructions: () => import("./instructions/instructions"),
  roofline: () => import("./roofline/roofline"),
};

interface Data {
  recording: LabResult | null;
  reference: unknown;
  text: Record<string, string>;
}

type Origin = "recorded" | "own";

export async function wake(place: HTMLElement): Promise<void> {
  const name = place.dataset.lab ?? "";
  const onPage = place.hasAttribute("data-page");
  try {
    const [lab, data, own] = await Promise.all([
      LABS[name]?.(),
      send<Data>("GET", `/labs/${name}/data.json?lang=${document.documentElement.lang}`),
      // Without it the lab can still be shown and run.
      get<{ latest: Run | null }>(`/labs/${name}`).catch((error: unknown) => void asRefusal(error)),
    ]);
    if (!lab) return;
    learn(data.text);
    const run = onPage ? new URLSearchParams(location.search).get("run") : null;
    // The server gives each lab its own reference and results.
    const view = await (lab.open as Open<LabResult, unknown>)(data.reference, run ?? undefined);
    await new Frame(place, name, view, data.recording).open(own?.latest ?? undefined);
  } catch (error) {
    // In a lesson, the link to the lab's page is still there.
    if (onPage) fill(place, refusalView(asRefusal(error), () => void wake(place)));
  }
}

class Frame {
  private own: Run | undefined;
  private readonly origins = h("div");
  private readonly status = h("div", { role: "status" });
  private readonly body = h("div");
  private readonly start = button({ class: "button small primary" }, () => void this.measure(), icon("play"), t("lab-measure"));

  constructor(
    private readonly place: HTMLElement,
    private readonly name: string,
    private readonly view: View<LabResult>,
    private readonly recording: LabResult | null,
  ) {}

  async open(latest: Run | undefined): Promise<void> {
    this.own = latest;
    this.place.classList.add("wb-lab");
    fill(this.place, h("div", { class: "wb-row wb-spread" }, this.start, this.origins), this.status, this.body, !this.onPage && h("a", { href: `/labs/${this.name}` }, t("lab-own-page")));
    // A real GPU's figures are worth more than a model's.
    this.offer(this.recording && latest?.lab?.source !== "measured" ? "recorded" : "own");
    if (latest && latest.state !== "done") await this.measure(latest.id);
  }

  private async measure(underWay?: string): Promise<void> {
    if (this.start.ariaDisabled) return;
    this.start.ariaDisabled = "true";
    const tell = (progress: Progress): void => {
      const done = typeof progress === "string" ? undefined : progress.progress;
      const bar = this.status.querySelector("progress");
      // Only the bar moves, so that a screen reader is not told the same thing at every step.
      if (bar && typeof done === "number") bar.value = done;
      else fill(this.status, progressView(progress), typeof done === "number" && h("progress", { value: done, "aria-label": t("lab-progress") }));
    };
    let cancelling: HTMLElement | undefined;
    try {
      tell("sending");
      const id = underWay ?? (await queue(`/labs/${this.name}/runs`));
      this.status.after((cancelling = cancelView(id)));
      const run = await follow(id, tell);
      if (run?.cancelled) {
        fill(this.status, cancelledView());
      } else if (run?.lab) {
        this.own = run;
        this.offer("own");
        fill(this.status, h("span", { class: "visually-hidden" }, t("lab-done")));
      } else {
        fill(this.status, h("p", { class: "notice warning" }, run?.report?.findings[0]?.message ?? t("wb-summary-platform-error")));
      }
    } catch (error) {
      fill(this.status, refusalView(asRefusal(error), () => void this.measure()));
    } finally {
      this.start.ariaDisabled = null;
      if (cancelling?.contains(document.activeElement)) this.start.focus();
      cancelling?.remove();
    }
  }

  private offer(origin: Origin): void {
    const options: [Origin, string][] = [["recorded", t("lab-recorded")], ["own", t("lab-own")]];
    fill(this.origins, this.recording && this.own?.lab && choice(t("lab-data"), options, origin, (other) => this.show(other)));
    this.show(origin);
  }

  private show(origin: Origin): void {
    const result = origin === "own" ? this.own?.lab : this.recording;
    if (!result) return fill(this.body, h("p", { class: "wb-origin" }, t("lab-empty")));
    const note = result.source === "modelled" ? "lab-modelled-note" : `lab-${origin}-note`;
    const query = origin === "own" ? `?run=${this.own?.id}` : "";
    fill(
      this.body,
      h("p", { class: "wb-origin" }, provenance(result.source, result.device), " ", h("span", { class: "wb-note" }, t(note))),
      h("div", { class: "wb-lab-parts" }, ...this.view(result).map((part) => this.part(part, query))),
    );
  }

  private part({ title, content, csv, wide, folded }: Part, query: string): HTMLElement {
    const href = `/labs/${this.name}/csv/${csv}${query}`;
    const link = csv && h("a", { class: "lab-csv", href, download: true, "aria-label": t("lab-csv-of", { title }) }, t("lab-csv"));
    if (folded && !this.onPage) return h("details", { class: "wb-fold lab-folded" }, h("summary", {}, title), h("div", { class: "wb-lab-part" }, ...content, link));
    // Inside a lesson the lab sits under a step's heading.
    const heading = h(this.onPage ? "h2" : "h3", {}, title);
    return h("div", { class: wide ? "wb-lab-part lab-wide" : "wb-lab-part" }, h("div", { class: "lab-heading" }, heading, link), ...content);
  }

  private get onPage(): boolean {
    return this.place.hasAttribute("data-page");
  }
}
