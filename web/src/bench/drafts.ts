// Saves what is in the editor to the server, and keeps it in this browser until that has worked.

import { asRefusal, get, write } from "../api/client";
import { ACCOUNT } from "../page/account";
import { t } from "../page/text";
import { mentionWaitingDraft, watchPresence } from "./presence";
import { UnsavedCopies } from "./unsaved";

interface Draft {
  source: string | null;
  revision: number;
  /** The older text, when signing in met two drafts. */
  displaced?: string | null;
}

export interface DraftListener {
  status(text: string, trouble: boolean): void;
  /** Newer text from elsewhere, when nothing here is unsaved. */
  adopt(text: string): void;
  /** Both have changed. Saving waits until `settle` is called. */
  conflict(theirs: string, settle: () => void): void;
}

/** A version that the draft has overtaken. */
export interface Stranded {
  source: string;
  /** For once it is safe elsewhere. */
  discard?: () => void;
}

const PAUSE_MS = 700;
const RETRY_MS = 5000;
/** Browsers refuse a larger request that outlives its page. */
const KEEPALIVE_BYTES = 60_000;

export class Drafts {
  private revision = 0;
  private unsaved: string | undefined;
  /** Saves whose answers never came. Any of them may have arrived. */
  private unanswered: string[] = [];
  private editedAt = 0;
  private isKept = true;
  private busy = false;
  private disputed = false;
  private timer = 0;
  private readonly copies: UnsavedCopies;
  private readonly otherTabs: BroadcastChannel;

  constructor(
    private readonly path: string,
    private readonly on: DraftListener,
  ) {
    this.copies = new UnsavedCopies(path);
    this.otherTabs = new BroadcastChannel(`draft ${path}`);
    watchPresence(() => this.isKept);
  }

  /** Gives the text to start from, and any other versions that this one has overtaken. */
  async load(): Promise<{ text: string | null; stranded: Stranded[] }> {
    const saved = await this.fetch();
    this.listen();
    if (ACCOUNT === "guest" && this.copies.holdsAnothers) mentionWaitingDraft();
    this.revision = saved?.revision ?? 0;
    let text = saved?.source ?? null;
    if (text !== null) this.on.status(t("wb-draft-saved"), false);
    const stranded: Stranded[] = [];
    for (const left of this.copies.leftovers()) {
      const carriesOn = text === null || left.revision === this.revision || left.sent === text;
      if (left.source !== text && carriesOn && this.unsaved === undefined) {
        if (!saved) this.revision = left.revision;
        this.edited((text = left.source));
      }
      if (left.source !== text) stranded.push(left);
      else if (this.isKept) left.discard();
    }
    if (saved?.displaced) stranded.push({ source: saved.displaced });
    return { text, stranded };
  }

  edited(text: string): void {
    this.unsaved = text;
    this.editedAt = Date.now();
    this.keep();
    if (!this.disputed) this.on.status(t("wb-draft-saving"), false);
    this.saveIn(PAUSE_MS);
  }

  private listen(): void {
    const catchUp = (): void => void (this.unsaved === undefined ? this.refresh() : this.save());
    document.addEventListener("visibilitychange", () => (document.hidden ? void this.save() : catchUp()));
    addEventListener("focus", catchUp);
    addEventListener("online", catchUp);
    this.otherTabs.onmessage = () => document.hidden || catchUp();
    addEventListener("beforeunload", (event) => this.unsaved !== undefined && !this.isKept && event.preventDefault());
  }

  private fetch(): Promise<Draft | void> {
    return get<Draft>(this.path).catch((error: unknown) => void asRefusal(error));
  }

  private keep(): void {
    const { unsaved: source, revision } = this;
    this.isKept = this.copies.keep(source === undefined ? undefined : { source, revision, sent: this.unanswered.at(-1), at: this.editedAt });
  }

  private saveIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), ms);
  }

  private async save(): Promise<void> {
    const source = this.unsaved;
    if (source === undefined || this.busy || this.disputed) return;
    this.busy = true;
    if (this.unanswered.at(-1) !== source) this.unanswered = [...this.unanswered.slice(-8), source];
    this.keep();
    try {
      const body = { source, revision: this.revision };
      const keepalive = new Blob([JSON.stringify(body)]).size < KEEPALIVE_BYTES;
      this.revision = (await write<Draft>("PUT", this.path, { body, keepalive })).revision;
      this.unanswered = [];
      if (this.unsaved === source) this.unsaved = undefined;
      this.keep();
      this.otherTabs.postMessage(null);
      if (this.unsaved === undefined) this.on.status(t("wb-draft-saved"), false);
      else this.saveIn(PAUSE_MS);
    } catch (error) {
      const { code, message, passing, isAboutAccount } = asRefusal(error);
      // The banner explains that.
      const cause = isAboutAccount ? "" : passing ? t("wb-draft-retrying") : message;
      this.on.status(t("wb-draft-local", { cause }), true);
      if (code === "draft-conflict") await this.dispute();
      else if (passing) this.saveIn(RETRY_MS);
    } finally {
      this.busy = false;
    }
  }

  private async dispute(): Promise<void> {
    const theirs = await this.fetch();
    if (!theirs) return this.saveIn(RETRY_MS);
    const settle = (): void => {
      this.disputed = false;
      this.revision = theirs.revision;
      this.saveIn(0);
    };
    if (theirs.source === null || this.unanswered.includes(theirs.source)) return settle();
    this.disputed = true;
    this.on.conflict(theirs.source, settle);
  }

  /** Another tab or device may have saved since. */
  private async refresh(): Promise<void> {
    const saved = await this.fetch();
    if (!saved || saved.source === null || saved.revision <= this.revision || this.unsaved !== undefined) return;
    this.revision = saved.revision;
    this.on.adopt(saved.source);
    this.on.status(t("wb-draft-saved"), false);
  }
}
