// One open file, and its way to the server. Until the server has a text, this browser keeps it.

import { type Refusal, asRefusal } from "../api/client";
import type { Course, Stored } from "./api";

const PAUSE_MS = 500;
const RETRY_MS = 3000;
const MAX_ASIDE = 10;

interface Kept {
  text: string;
  revision: string | null;
  sent?: string;
}

export interface Watcher {
  /** Its state is another. */
  changed(sheet: Sheet): void;
  /** The server has taken a text. */
  saved(sheet: Sheet): void;
  /** Its text is another, and not by typing. */
  replaced(sheet: Sheet): void;
}

/** Storage can be full or forbidden. The page then warns before it is left, as it always does. */
function store(key: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    return;
  }
}

function stored(prefix: string): Map<string, string> {
  try {
    const entries = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(prefix));
    return new Map(entries.map(([key, value]) => [key.slice(prefix.length), value]));
  } catch {
    return new Map();
  }
}

/** The files that an earlier visit left unsaved. */
export function unsavedPaths(drawer: string): string[] {
  return [...stored(`${drawer}/unsaved/`).keys()];
}

export class Sheet {
  text: string;
  /** Of the server's text that `text` started from. */
  revision: string | null;
  /** What someone else has saved meanwhile. */
  conflict: Stored | undefined;
  trouble: Refusal | undefined;
  /** Texts that lost to another, the latest first. */
  aside: string[];
  /** Whose text took the place of one that was typed here. */
  replacedBy: Stored | undefined;
  /** `null` if it is not known. */
  private known: string | null;
  /** Sent, with no answer yet. It is sent again before any newer text, so that we never conflict with ourselves. */
  private sent: string | undefined;
  private typed = false;
  private saving: Promise<void> | undefined;
  private timer: number | undefined;
  private readonly keys: { unsaved: string; aside: string };

  constructor(
    readonly path: string,
    server: Stored,
    private readonly course: Course,
    drawer: string,
    private readonly watcher: Watcher,
  ) {
    this.keys = { unsaved: `${drawer}/unsaved/${path}`, aside: `${drawer}/aside/${path}` };
    this.aside = JSON.parse(stored(this.keys.aside).get("") ?? "[]") as string[];
    this.known = this.text = server.text ?? "";
    this.revision = server.revision;
    const kept = stored(this.keys.unsaved).get("");
    if (kept === undefined) return;
    const { text, revision, sent } = JSON.parse(kept) as Kept;
    const arrived = server.text === text || server.text === sent;
    if (!arrived && revision !== server.revision) [this.revision, this.known] = [revision, null];
    this.type(text);
  }

  get isSaved(): boolean {
    return this.text === this.known && this.sent === undefined && !this.conflict;
  }

  type(text: string): void {
    this.text = text;
    this.typed = true;
    this.keep();
    this.later(PAUSE_MS);
  }

  /** Ends when the text is saved, or cannot be for now. */
  async flush(): Promise<void> {
    clearTimeout(this.timer);
    await (this.saving ??= this.send().finally(() => (this.saving = undefined)));
    this.watcher.changed(this);
  }

  /** Follows the server, unless there is something to lose. `ours` is for a change that was asked for here. */
  async catchUp(ours: boolean): Promise<void> {
    const { revision } = this;
    const server = await this.course.file(this.path);
    if (!this.isSaved || revision !== this.revision || server.revision === revision) return;
    if (this.typed && !ours) {
      this.setAside([this.text, ...this.aside]);
      this.replacedBy = server;
    }
    this.adopt(server);
  }

  /** Ends a conflict. The text that loses is set aside. */
  settle(keep: "mine" | "theirs"): void {
    const theirs = this.conflict;
    if (!theirs) return;
    this.conflict = undefined;
    const loser = keep === "mine" ? theirs.text : this.text;
    if (loser !== null) this.setAside([loser, ...this.aside]);
    if (keep === "theirs") return this.adopt(theirs);
    [this.revision, this.known] = [theirs.revision, theirs.text];
    this.keep();
    void this.flush();
  }

  setAside(texts: string[]): void {
    this.replacedBy = undefined;
    this.aside = [...new Set(texts)].slice(0, MAX_ASIDE);
    store(this.keys.aside, texts.length > 0 ? JSON.stringify(this.aside) : undefined);
    this.watcher.changed(this);
  }

  private adopt(server: Stored): void {
    store(this.keys.unsaved, undefined);
    this.known = this.text = server.text ?? "";
    this.revision = server.revision;
    this.typed = false;
    this.watcher.replaced(this);
    this.watcher.changed(this);
  }

  private async send(): Promise<void> {
    try {
      while (!this.isSaved && !this.conflict) await this.sendOnce();
      this.trouble = undefined;
    } catch (error) {
      this.trouble = asRefusal(error);
      // Signing in again in another tab mends this one too.
      if (this.trouble.passing || this.trouble.isAboutAccount) this.later(RETRY_MS);
      else this.sent = undefined;
    }
  }

  private async sendOnce(): Promise<void> {
    const text = (this.sent ??= this.text);
    this.keep();
    try {
      this.revision = await this.course.save(this.path, text, this.revision);
      this.known = text;
      this.watcher.saved(this);
    } catch (error) {
      if (asRefusal(error).code !== "edit-conflict") throw error;
      this.conflict = await this.course.file(this.path);
    }
    this.sent = undefined;
    this.keep();
  }

  private keep(): void {
    const kept: Kept = { text: this.text, revision: this.revision, sent: this.sent };
    store(this.keys.unsaved, this.isSaved ? undefined : JSON.stringify(kept));
  }

  private later(pause: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.flush(), pause);
  }
}
