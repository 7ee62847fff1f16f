// An exercise's hints and worked solution, which the server gives out only once they are open.

import { asRefusal, get, write } from "../api/client";
import type { Report } from "../api/report";
import { button, fill, find, h } from "../page/dom";
import { t } from "../page/text";
import { refusalView } from "../report/progress";
import { ReportView } from "../report/report";
import { listedSource } from "../report/source";
import { type Assignment, showTerms } from "./terms";

interface Solution {
  source: string;
  source_html: string;
  explanation: string;
  recording: Report | null;
}

interface Standing {
  solved: boolean;
  assignment: Assignment | null;
  hint_count: number;
  hints: string[];
  solution: Solution | null;
}

/** For the course's own text, which the server has sanitised. Nothing else is taken as markup. */
function authored(html: string): HTMLElement {
  const element = h("div", { class: "prose" });
  element.innerHTML = html;
  return element;
}

export class Guidance {
  private readonly hints = find("#hint-list");
  private readonly actions = find("#hint-actions");
  private readonly solution = find("#solution");

  constructor(
    private readonly path: string,
    private readonly load: (source: string) => void,
  ) {}

  async refresh(): Promise<void> {
    await this.ask(() => get(this.path));
  }

  /** `landing` finds what the request added, which then gets the focus. */
  private async ask(request: () => Promise<Standing>, landing?: () => Element | null): Promise<void> {
    try {
      this.show(await request());
      const added = landing?.();
      if (added instanceof HTMLElement) added.focus();
    } catch (error) {
      this.actions.querySelector(".notice")?.remove();
      this.actions.append(refusalView(asRefusal(error), () => void this.ask(request, landing)));
    }
  }

  private show({ solved, assignment, hints, hint_count, solution }: Standing): void {
    showTerms(assignment);
    find("#solved").hidden = !solved;
    const title = (index: number): HTMLElement => h("p", { class: "eyebrow" }, t("wb-hint", { number: index + 1, all: hint_count }));
    fill(this.hints, ...hints.map((html, index) => h("li", { tabindex: -1 }, title(index), authored(html))));
    const number = hints.length + 1;
    const openHint = (): void => void this.ask(() => write("POST", `${this.path}/hints/${number}`), () => this.hints.lastElementChild);
    fill(
      this.actions,
      number <= hint_count && button({ class: "button small" }, openHint, t("wb-hint-open", { number, all: hint_count })),
      !solution && !assignment?.solution_hidden && this.giveUp(assignment !== null),
    );
    if (solution && this.solution.hidden) this.showSolution(solution);
  }

  /** Asks first, as a solution cannot be unseen. */
  private giveUp(graded: boolean): HTMLElement {
    const confirm = (): void => void this.ask(() => write("POST", `${this.path}/give-up`), () => this.solution);
    const back = (): void => {
      question.replaceWith(start);
      start.focus();
    };
    const keepTrying = button({ class: "button small" }, back, t("wb-give-up-no"));
    const question = h(
      "div",
      { class: "notice warning", role: "group", "aria-label": t("wb-give-up") },
      h("p", {}, t(graded ? "wb-give-up-graded" : "wb-give-up-question")),
      h("p", { class: "wb-row" }, button({ class: "button small" }, confirm, t("wb-give-up-yes")), keepTrying),
    );
    const ask = (): void => {
      start.replaceWith(question);
      keepTrying.focus();
    };
    const start = button({ class: "button small quiet" }, ask, t("wb-give-up"));
    return start;
  }

  private showSolution({ source, source_html, explanation, recording }: Solution): void {
    const listing = find("pre", authored(source_html));
    fill(
      find("#solution-body"),
      authored(explanation),
      listing,
      h("p", {}, button({ class: "button small" }, () => this.load(source), t("wb-solution-load"))),
      recording && h("details", { class: "wb-fold wb-recording" }, h("summary", {}, t("wb-solution-recording")), new ReportView(recording, listedSource(listing)).element),
    );
    this.solution.hidden = false;
    find("#solution-link").hidden = false;
  }
}
