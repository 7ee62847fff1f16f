// Ties the editor's parts together: the files, the text, and what is shown beside it.

import { Refusal, asRefusal } from "../api/client";
import { button, fill, find, h } from "../page/dom";
import { icon } from "../page/icons";
import { t } from "../page/text";
import { choice } from "../page/widgets";
import type { RunPanel } from "../report/panel";
import { Course, type Draft, type Spot } from "./api";
import { Code } from "./code";
import { askToAdd, askToDelete, askToRename } from "./dialogs";
import { guideFor } from "./guide";
import { showFaults, showNotices, statusOf } from "./notices";
import { Sheet, unsavedPaths } from "./sheet";
import { Side } from "./side";
import { Tree } from "./tree";
import { programFor, trial } from "./trying";

/** How often co-authors' changes are looked for. */
const POLL_MS = 20_000;

/** On a narrow screen, one at a time. */
type Pane = "files" | "text" | "preview";

export class Desk {
  private readonly course: Course;
  private readonly drawer: string;
  private readonly sheets = new Map<string, Sheet>();
  private readonly code: Code;
  private readonly tree: Tree;
  private readonly side: Side;
  private readonly verdict = h("div", { role: "status" });
  private readonly failure = h("div", { role: "alert" });
  private panel: RunPanel | undefined;
  private sheet: Sheet | undefined;
  private draft: Draft | undefined;
  /** An answer from before the latest of these does not count. */
  private readonly turns = { opening: 0, changing: 0 };
  private isStale = false;
  private isRefreshing = false;

  constructor(private readonly element: HTMLElement) {
    const { course = "", owner = "" } = element.dataset;
    this.course = new Course(course);
    this.drawer = `academy-studio/${owner}/${course}`;
    const open = (file: string): void => void this.open({ file });
    this.code = new Code(find("#studio_editor"), (text) => this.typed(text), () => this.keepUp());
    this.tree = new Tree(find("#studio_tree"), open);
    this.side = new Side(course, () => void this.refresh(), open);
    const panes: Pane[] = ["files", "text", "preview"];
    fill(find("#studio_panes"), choice(t("studio-js-show"), panes.map((pane) => [pane, t(`studio-js-${pane}`)]), "text", (pane) => this.turnTo(pane)));
    find("#studio_notices").before(this.failure);
    this.turnTo("text");
    this.listen();
  }

  async start(): Promise<void> {
    const line = Number(new URLSearchParams(location.search).get("line"));
    await this.open({ file: this.element.dataset.file ?? "", line: line || undefined });
    for (const path of unsavedPaths(this.drawer)) await this.load(path).catch(asRefusal);
  }

  private listen(): void {
    const adding = find<HTMLDetailsElement>("#studio_add");
    adding.addEventListener("click", ({ target }) => {
      const offer = (target as Element).closest("button");
      if (!offer || !this.draft) return;
      adding.open = false;
      askToAdd(offer, this.draft, this.sheet?.path ?? "", (body) => this.change(body));
    });
    document.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
      event.preventDefault();
      void (event.key === "s" ? this.flush() : this.run());
    });
    // The next tab shows the draft as it is saved.
    find(".studio-head").addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a");
      if (!link || this.isSaved || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      void this.flush().then(() => location.assign(link.href));
    });
    const look = (): void => void (document.hidden || this.refresh());
    setInterval(look, POLL_MS);
    addEventListener("focus", look);
    addEventListener("online", () => void this.flush());
    addEventListener("beforeunload", (event) => this.isSaved || event.preventDefault());
  }

  private get isSaved(): boolean {
    return [...this.sheets.values()].every((sheet) => sheet.isSaved);
  }

  private async flush(): Promise<void> {
    await Promise.all([...this.sheets.values()].map((sheet) => sheet.flush()));
  }

  private turnTo(pane: Pane): void {
    this.element.dataset.pane = pane;
    find<HTMLInputElement>(`#studio_panes [value=${pane}]`).checked = true;
    this.keepUp();
  }

  private keepUp(): void {
    if (this.sheet) this.side.keepUp(this.sheet.path, this.code.above);
  }

  private typed(text: string): void {
    this.sheet?.type(text);
    this.showState();
  }

  private async load(path: string): Promise<Sheet> {
    const known = this.sheets.get(path);
    if (known) return known;
    const stored = await this.course.file(path);
    const watcher = {
      changed: () => this.showState(),
      saved: () => void this.refresh(),
      replaced: (sheet: Sheet) => sheet === this.sheet && this.code.show(path, sheet.text),
    };
    // It may have been asked for twice.
    const sheet = this.sheets.get(path) ?? new Sheet(path, stored, this.course, this.drawer, watcher);
    this.sheets.set(path, sheet);
    return sheet;
  }

  private async open({ file, line }: Spot): Promise<void> {
    const turn = ++this.turns.opening;
    // A fault can name an exercise's whole folder.
    const path = /^exercises\/[^/.]+$/.test(file) ? `${file}/exercise.toml` : file;
    const sheet = await this.load(path).catch((error: unknown) => this.fail(error));
    if (!sheet || turn !== this.turns.opening) return;
    this.sheet = sheet;
    this.code.show(path, sheet.text);
    this.side.opened(path);
    this.tree.reveal(path);
    this.turnTo("text");
    if (line) this.code.go(line);
    history.replaceState(null, "", `?file=${encodeURIComponent(path)}`);
    find("#studio_path").textContent = path;
    const guide = guideFor(path, (text, where) => {
      this.turnTo("text");
      this.side.turnTo("preview");
      this.code.insert(text, where);
    });
    fill(this.side.guide, guide);
    this.showTools(path);
    this.showState();
    await this.refresh();
  }

  private fail(error: unknown): undefined {
    fill(this.failure, h("p", { class: "studio-notice warning" }, asRefusal(error).message));
  }

  /** One at a time, so that a quick typist's requests do not pile up behind a large course. */
  private async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    try {
      while (this.isStale) {
        this.isStale = false;
        await this.survey();
      }
    } finally {
      this.isRefreshing = false;
    }
  }

  private async survey(): Promise<void> {
    const [turn, sheet] = [this.turns.changing, this.sheet];
    if (!sheet) return;
    try {
      const draft = await this.course.draft(sheet.path, this.side.language, this.side.keys);
      if (turn !== this.turns.changing || sheet !== this.sheet) return;
      this.draft = draft;
      const revision = draft.files.find(({ path }) => path === sheet.path)?.revision ?? null;
      if (sheet.isSaved && revision !== sheet.revision) await sheet.catchUp(false);
      if (sheet !== this.sheet) return;
      fill(this.failure);
      find("#studio_add").hidden = false;
      this.tree.show(draft, sheet.path);
      this.side.show(draft, sheet.path);
      showFaults(find("#studio_faults"), draft, sheet.path, (spot) => void this.open(spot));
      // Otherwise its lines are those of an older text.
      if (sheet.isSaved && revision === sheet.revision) this.code.underline(draft.faults, draft.gaps);
      this.keepUp();
      this.showState();
    } catch (error) {
      if (!asRefusal(error).passing) this.fail(error);
    }
  }

  private showState(): void {
    const { sheet } = this;
    if (!sheet) return;
    const [status, words] = [find("#studio_status"), statusOf(sheet)];
    if (status.textContent !== words) status.textContent = words;
    status.classList.toggle("wb-trouble", !sheet.isSaved && Boolean(sheet.trouble ?? sheet.conflict));
    showNotices(find("#studio_notices"), sheet, [...this.sheets.values()], this.draft, {
      open: (spot) => void this.open(spot),
      stamp: () => void this.change({ action: "stamp", path: sheet.path }).catch((error: unknown) => this.fail(error)),
    });
  }

  private showTools(path: string): void {
    const change = (body: Record<string, unknown>): Promise<void> => this.change(body);
    const revisions = async (): Promise<Record<string, string>> => {
      await this.flush();
      const typed = this.sheet ? [this.sheet] : [];
      return Object.fromEntries([...(this.draft?.files ?? []), ...typed].map((file) => [file.path, file.revision ?? ""]));
    };
    const folder = /^(lessons|exercises)\/[^/]+(?=\/)/.exec(path)?.[0];
    const offers = [path, folder ?? []].flat().flatMap((name) => [
      button({}, () => askToRename(name, change), t("studio-js-rename", { name })),
      button({}, () => askToDelete(name, revisions, change), t("studio-js-delete", { name })),
    ]);
    const more = h("details", { class: "menu", name: "menu" }, h("summary", {}, t("studio-js-more")), h("div", { class: "menu-items" }, ...offers));
    const program = programFor(path);
    const label = t(program === path ? "studio-js-run" : "studio-js-run-solution");
    const run = button({ class: "button small primary", "aria-keyshortcuts": "Control+Enter Meta+Enter" }, () => void this.run(), icon("play"), label);
    fill(find("#studio_tools"), program && run, path !== "course.toml" && more);
  }

  /** The server works on what is saved, and may change any file. */
  private async change(body: Record<string, unknown>): Promise<void> {
    await this.flush();
    if (!this.isSaved) throw new Refusal("unsaved", t("studio-js-save-first"), false);
    const spot = await this.course.change(body).finally(() => void (this.turns.changing += 1));
    await Promise.all([...this.sheets.values()].map((sheet) => sheet.catchUp(true)));
    // The dialog gives the focus back as it closes.
    setTimeout(() => void this.open(spot));
  }

  private async run(): Promise<void> {
    const file = programFor(this.sheet?.path ?? "");
    if (!file) return;
    try {
      await this.flush();
      if (!this.isSaved) throw new Refusal("unsaved", t("studio-js-save-first"), false);
      const { text } = await this.load(file);
      const { RunPanel } = await import("../report/panel").catch(() => Promise.reject(new Refusal("offline", t("wb-reload"), true)));
      this.panel ??= new RunPanel();
      fill(this.side.result, h("h2", { class: "eyebrow" }, file), this.verdict, this.panel.element);
      this.side.turnTo("result");
      this.turnTo("preview");
      const mark = (line: number | null): void => void (this.sheet?.path === file && this.code.mark(line));
      const source = { text, mark, visit: (line: number) => void this.open({ file, line }) };
      await this.panel.watch(trial(this.course, file, source, this.verdict, (spot) => void this.open(spot)));
    } catch (error) {
      this.fail(error);
    }
  }
}
