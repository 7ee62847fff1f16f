// What the exercise page and the playground share: an editor, its draft, and its runs.

import { asRefusal } from "../api/client";
import type { Report } from "../api/report";
import { type Attempt, queue } from "../api/runs";
import { type Rival, previousAttempt } from "../compare/rivals";
import { Editor, normalised } from "../editor/editor";
import { type Child, button, fill, find, h } from "../page/dom";
import { icon } from "../page/icons";
import { t } from "../page/text";
import { RunPanel } from "../report/panel";
import { surroundings } from "../tutor/surroundings";
import { Attempts } from "./attempts";
import { Checker } from "./checker";
import { Drafts, type Stranded } from "./drafts";

export interface BenchOptions {
  /** `COURSE/ID`, or `null` in the playground. */
  exercise: string | null;
  draftPath: string;
  starter: string;
  /** Text to open instead of the draft, which it replaces only once it is edited. */
  opening?: string;
  edited?(): void;
  reference?: Rival;
  /** Says what goes beside a verdict. */
  finished?(report: Report, submitted: boolean, source: string): Child;
}

type Offer = [label: string, accept: () => void];

export class Bench {
  private readonly editor: Editor;
  private readonly drafts: Drafts;
  private readonly checker: Checker;
  private readonly panel = new RunPanel();
  private readonly attempts: Attempts;
  private readonly result = find("#result");
  private loading = false;
  private hasRun = false;
  private undoOffered = false;
  /** What is on its way, so that a double click queues it once. */
  private underWay: string | undefined;

  static async open(options: BenchOptions): Promise<Bench> {
    const draftStatus = find("#draft-status");
    // No draft is saved, and so none is disputed, before the bench exists.
    const drafts = new Drafts(options.draftPath, {
      status(text, trouble) {
        draftStatus.textContent = text;
        draftStatus.classList.toggle("wb-trouble", trouble);
      },
      adopt: (text) => bench.show(text),
      conflict: (theirs, settle) => bench.dispute(theirs, settle),
    });
    const { text, stranded } = await drafts.load();
    const bench: Bench = new Bench(options, drafts, text ?? options.starter);
    const { opening } = options;
    if (opening !== undefined && normalised(opening) !== bench.editor.text) {
      bench.show(opening);
      if (text !== null) bench.offer(t("wb-example-opened"), [t("wb-example-back"), () => bench.editor.replace(text)]);
    }
    bench.rescue(stranded);
    if (options.exercise) bench.editor.revealTask();
    void bench.resume(opening === undefined);
    return bench;
  }

  private constructor(
    private readonly options: BenchOptions,
    drafts: Drafts,
    text: string,
  ) {
    this.drafts = drafts;
    this.editor = new Editor(find("#editor"), text, () => this.edited());
    surroundings.source = () => this.editor.text;
    this.checker = new Checker(this.editor, options.exercise, find("#check-status"));
    this.attempts = new Attempts(find("#attempt-list"), options.exercise, {
      view: (attempt, source) => this.view(attempt, source),
      restore: (source, attempt) => this.restore(source, attempt),
      present: () => this.editor.text,
    });

    find("#run").addEventListener("click", () => this.run(false));
    document.querySelector("#submit")?.addEventListener("click", () => this.run(true));
    find("#reset").addEventListener("click", () => this.replace(options.starter, t("wb-reset-done")));
    for (const control of document.querySelectorAll<HTMLButtonElement>(".wb-code button")) control.disabled = false;
    if (/Mac|iPhone|iPad/.test(navigator.userAgent)) {
      for (const key of document.querySelectorAll("[data-modifier]")) key.textContent = "⌘";
    }
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.isComposing) return;
      if (event.key === "Enter") this.run(event.shiftKey && options.exercise !== null);
      // Saving is automatic, but the habit should not open the browser's dialogue.
      if (event.key === "Enter" || event.key === "s") event.preventDefault();
    });
  }

  run(submit: boolean, source = this.editor.text): void {
    const request = `${submit} ${source}`;
    this.revealResult();
    if (request === this.underWay) return;
    this.underWay = request;
    this.checker.cancel();
    const start = (): Promise<string> => queue("/runs", { source, exercise: this.options.exercise ?? undefined, submit });
    void this.watch(source, submit, start).then(() => {
      if (this.underWay === request) this.underWay = undefined;
      return this.attempts.refresh();
    });
  }

  /** Puts other text into the editor. The old text is offered back, and set aside in History. */
  replace(text: string, message: string): void {
    this.setAside(text).catch(asRefusal);
    this.swap(text, message);
  }

  private async setAside(coming: string): Promise<void> {
    const { text } = this.editor;
    if (![coming, this.options.starter, ""].some((known) => normalised(known) === text)) await this.attempts.shelve(text);
  }

  private swap(text: string, message: string): void {
    const before = this.editor.text;
    if (normalised(text) === before) return;
    this.editor.replace(text);
    this.offer(message, [t("wb-undo"), () => this.editor.replace(before)]);
    this.undoOffered = true;
  }

  private view(attempt: Attempt, source: string): void {
    const restore = (): void => this.replace(source, t("wb-attempt-opened"));
    if (normalised(source) !== this.editor.text) this.offer(t("wb-attempt-viewed"), [t("wb-attempt-restore"), restore]);
    this.revealResult();
    void this.watch(source, attempt.submit, () => Promise.resolve(attempt.id)).then(() => attempt.state === "done" || void this.attempts.refresh());
  }

  /** Only once the present text is safe. */
  private async restore(source: string, attempt?: Attempt): Promise<void> {
    await this.setAside(source);
    this.swap(source, t("wb-attempt-opened"));
    if (attempt) this.view(attempt, source);
    else find("#editor").scrollIntoView({ block: "nearest" });
  }

  /** Offers the newest. This browser forgets each only when History has it. */
  private rescue(stranded: Stranded[]): void {
    for (const { source, discard } of stranded) if (discard) this.attempts.shelve(source).then(discard, asRefusal);
    const [first] = stranded;
    if (first) this.offer(t("wb-draft-stranded"), [t("wb-draft-restore"), () => this.replace(first.source, t("wb-conflict-loaded"))]);
  }

  /** Text that is no edit of the learner's, and so is not saved. */
  private show(text: string): void {
    this.loading = true;
    this.editor.replace(text);
    this.loading = false;
  }

  private edited(): void {
    if (this.loading) return;
    // From here on, that button would also throw away what has been typed since.
    if (this.undoOffered) fill(find("#offer"));
    this.undoOffered = false;
    this.drafts.edited(this.editor.text);
    this.checker.edited();
    this.options.edited?.();
  }

  private offer(message: string, [label, accept]: Offer): void {
    const place = find("#offer");
    const close = (): void => {
      fill(place);
      find("#reset").focus({ preventScroll: true });
    };
    const take = (): void => {
      close();
      accept();
    };
    const dismiss = button({ class: "button small quiet", "aria-label": t("wb-dismiss") }, close, icon("cross"));
    fill(place, h("p", { class: "wb-offer" }, h("span", {}, message), button({ class: "button small" }, take, label), dismiss));
  }

  private dispute(theirs: string, settle: () => void): void {
    const place = find("#conflict");
    const option = (label: string, takeTheirs: boolean): HTMLElement => {
      const choose = (): void => {
        fill(place);
        if (takeTheirs) this.replace(theirs, t("wb-conflict-loaded"));
        else this.attempts.shelve(theirs).catch(asRefusal);
        settle();
      };
      return button({ class: "button small" }, choose, label);
    };
    const options = [option(t("wb-conflict-mine"), false), option(t("wb-conflict-theirs"), true)];
    fill(place, h("p", { class: "wb-offer wb-trouble" }, h("span", {}, t("wb-conflict")), ...options));
  }

  private revealResult(): void {
    this.result.classList.add("wb-active");
    this.result.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  }

  private watch(text: string, submitted: boolean, start: () => Promise<string>): Promise<void> {
    if (!this.hasRun) fill(find("#result-body"), this.panel.element);
    this.hasRun = true;
    return this.panel.watch({
      start,
      source: this.editor.sourceOf(text),
      finished: (report) => {
        if (this.editor.text === normalised(text)) this.editor.annotate(text, report.findings, true);
        return this.options.finished?.(report, submitted, text);
      },
      // The learner may be typing by now, so nothing is written between the lines.
      inspected: (report) => this.editor.text === normalised(text) && this.editor.underline(text, report.findings),
      rivals: async (id) => [await previousAttempt(id, this.options.exercise), this.options.reference].filter((rival) => rival !== undefined),
    });
  }

  /** A reload loses nothing: a run goes on being followed, and a report comes back with its code. */
  private async resume(wanted: boolean): Promise<void> {
    const newest = await this.attempts.refresh();
    if (!newest || !wanted) return;
    const source = await this.attempts.sourceOf(newest).catch((error: unknown) => void asRefusal(error));
    if (source === undefined || this.hasRun || (newest.state === "done" && normalised(source) !== this.editor.text)) return;
    await this.watch(source, newest.submit, () => Promise.resolve(newest.id));
    if (newest.state !== "done") await this.attempts.refresh();
  }
}
