// The learner's earlier runs and the drafts that were set aside, newest first.

import { asRefusal, get, write } from "../api/client";
import type { Attempt, Run } from "../api/runs";
import { type Version, versionsView } from "../compare/versions";
import { button, fill, h } from "../page/dom";
import { dateTime, t } from "../page/text";
import { time } from "../page/units";
import { note } from "../report/parts";
import { refusalView } from "../report/progress";
import { TONES } from "../report/verdict";

const PAGE = 8;

interface Shelved {
  source: string;
  created_at: string;
}

type Entry = Attempt | Shelved;

export interface AttemptsListener {
  /** Shows its report, and leaves the editor alone. */
  view(attempt: Attempt, source: string): void;
  restore(source: string, attempt?: Attempt): Promise<void>;
  present(): string;
}

const keyOf = (entry: Entry): string => ("id" in entry ? entry.id : entry.created_at);
const newestFirst = (a: Entry, b: Entry): number => Date.parse(b.created_at) - Date.parse(a.created_at);

function nameOf(entry: Entry): string {
  const kind = "id" in entry ? (entry.submit ? "submitted" : "run") : "set-aside";
  return t(`wb-attempt-${kind}`, { when: dateTime(entry.created_at) });
}

function badge(entry: Entry): HTMLElement {
  if (!("id" in entry)) return h("span", { class: "badge" }, t("wb-attempt-shelved"));
  const { status, cancelled } = entry;
  return h("span", { class: `badge ${status ? TONES[status] : ""}` }, t(status ? `wb-status-${status}` : `wb-attempt-${cancelled ? "cancelled" : "waiting"}`));
}

export class Attempts {
  private runs: Attempt[] = [];
  /** At most two, in the order in which they were ticked. */
  private chosen: Entry[] = [];
  private comparing = 0;
  private loading = 0;
  private readonly list = h("div");
  private readonly trouble = h("div");
  private readonly comparison = h("div");

  constructor(
    element: HTMLElement,
    private readonly exercise: string | null,
    private readonly on: AttemptsListener,
  ) {
    fill(element, this.list, this.trouble, this.comparison);
    // Runs may have been made, or have ended, in another tab or while the connection was down.
    addEventListener("online", () => void this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || void this.refresh());
  }

  /** Gives the newest run. */
  refresh(): Promise<Attempt | undefined> {
    return this.load([]);
  }

  async sourceOf(entry: Entry): Promise<string> {
    return (await this.versionOf(entry)).source;
  }

  /** Keeps a text that is about to leave the editor. */
  async shelve(source: string): Promise<void> {
    await write("POST", "/shelf", { body: { source, exercise: this.exercise ?? undefined } });
    void this.refresh();
  }

  private async versionOf(entry: Entry): Promise<Version> {
    if (!("id" in entry)) return { name: nameOf(entry), source: entry.source };
    const { source = "", report } = await get<Run>(`/runs/${entry.id}?source=true`);
    return { name: nameOf(entry), source, report };
  }

  private async load(newer: Attempt[]): Promise<Attempt | undefined> {
    const turn = ++this.loading;
    const of: Record<string, string> = this.exercise ? { exercise: this.exercise } : {};
    // One more than is shown, to learn whether there are older ones.
    const query = new URLSearchParams({ ...of, limit: String(PAGE + 1) });
    const last = newer.at(-1);
    if (last) query.set("before", last.id);
    try {
      const [{ runs }, { drafts }] = await Promise.all([get<{ runs: Attempt[] }>(`/runs?${query}`), get<{ drafts: Shelved[] }>(`/shelf?${new URLSearchParams(of)}`)]);
      if (turn === this.loading) this.show([...newer, ...runs.slice(0, PAGE)], drafts, runs.length > PAGE);
      return runs[0];
    } catch (error) {
      this.refuse(error, () => this.refresh());
      return undefined;
    }
  }

  private show(runs: Attempt[], drafts: Shelved[], hasOlder: boolean): void {
    this.runs = runs;
    const oldest = runs.at(-1);
    const entries = [...runs, ...drafts.filter((draft) => !hasOlder || !oldest || newestFirst(draft, oldest) < 0)].sort(newestFirst);
    const focused = this.list.contains(document.activeElement) ? document.activeElement?.id : undefined;
    fill(this.trouble);
    fill(
      this.list,
      note(t(entries.length === 0 ? "wb-attempts-none" : "wb-attempts-hint")),
      entries.length > 0 && h("ol", { class: "wb-attempts" }, ...entries.map((entry) => this.item(entry))),
      hasOlder && button({ class: "button small", id: "attempts-older" }, () => void this.load(this.runs), t("wb-attempts-older")),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  private refuse(error: unknown, again: () => Promise<unknown>): void {
    const refusal = asRefusal(error);
    // The banner over the editor explains that.
    fill(this.trouble, !refusal.isAboutAccount && refusalView(refusal, () => void again()));
  }

  private attempt(act: () => Promise<void>): Promise<void> {
    fill(this.trouble);
    return act().catch((error: unknown) => this.refuse(error, () => this.attempt(act)));
  }

  private item(entry: Entry): HTMLElement {
    const [key, name] = [keyOf(entry), nameOf(entry)];
    const run = "id" in entry ? entry : undefined;
    const tick = h("input", { type: "checkbox", id: `choose-${key}`, "aria-label": t("wb-attempt-choose", { name }), checked: this.chosen.some((each) => keyOf(each) === key) });
    tick.addEventListener("change", () => this.choose(entry, tick.checked));
    const taken = typeof run?.total_us === "number" && run.timing_source && h("small", {}, `${time(run.total_us)} · ${t(`wb-${run.timing_source}`)}`);
    const facts = [badge(entry), h("span", {}, name), taken];
    const view = (): void => void this.attempt(async () => run && this.on.view(run, await this.sourceOf(run)));
    const restore = (): void => void this.attempt(async () => this.on.restore(await this.sourceOf(entry), run));
    return h(
      "li",
      {},
      h("label", {}, tick),
      run ? button({ class: "wb-attempt", id: `view-${key}` }, view, ...facts) : h("span", { class: "wb-attempt" }, ...facts),
      button({ class: "button small quiet", id: `restore-${key}`, "aria-label": t("wb-attempt-restore-named", { name }) }, restore, t("wb-attempt-restore")),
    );
  }

  private choose(entry: Entry, ticked: boolean): void {
    this.chosen = [...this.chosen.filter((each) => keyOf(each) !== keyOf(entry)), ...(ticked ? [entry] : [])].slice(-2);
    for (const tick of this.list.querySelectorAll("input")) tick.checked = this.chosen.some((each) => `choose-${keyOf(each)}` === tick.id);
    const turn = ++this.comparing;
    void this.attempt(async () => {
      const versions = await Promise.all(this.chosen.toSorted(newestFirst).reverse().map((each) => this.versionOf(each)));
      const [older, newer = { name: t("wb-attempt-present"), source: this.on.present() }] = versions;
      if (turn === this.comparing) fill(this.comparison, older && versionsView(older, newer));
    });
  }
}
