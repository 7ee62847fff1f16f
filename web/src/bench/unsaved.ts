// This browser's copies of text that the server does not have yet. Each tab has its own, so
// that none overwrites or clears another's.

import { ACCOUNT } from "../page/account";

export interface Unsaved {
  source: string;
  /** The server's, that the edit started from. */
  revision: number;
  /** A save whose answer had not come. If the server has this text, it is no one else's. */
  sent?: string;
  /** When it was last edited. */
  at: number;
}

export interface Leftover extends Unsaved {
  discard: () => void;
}

/** Storage can be full or switched off, and then the server's copy is the only one. */
function locally<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export class UnsavedCopies {
  private readonly prefix: string;
  private readonly key: string;

  constructor(path: string) {
    this.prefix = `draft ${path} `;
    this.key = `${this.prefix}${ACCOUNT} ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  }

  /** False if this browser cannot keep it. */
  keep(unsaved: Unsaved | undefined): boolean {
    const kept = locally((storage) => {
      if (unsaved) storage.setItem(this.key, JSON.stringify(unsaved));
      else storage.removeItem(this.key);
      return true;
    });
    return kept ?? false;
  }

  /** What other tabs have left for this person, newest first. A guest's work follows them in. */
  leftovers(): Leftover[] {
    const found = this.keys(true).map((key) =>
      locally((storage): Leftover => ({ ...(JSON.parse(storage.getItem(key) ?? "") as Unsaved), discard: () => storage.removeItem(key) })),
    );
    return found.filter((each): each is Leftover => typeof each?.source === "string").sort((a, b) => b.at - a.at);
  }

  get holdsAnothers(): boolean {
    return this.keys(false).length > 0;
  }

  private keys(own: boolean): string[] {
    const isOwn = (key: string): boolean => [ACCOUNT, "guest"].some((owner) => key.startsWith(`${this.prefix}${owner} `));
    return (locally(Object.keys) ?? []).filter((key) => key.startsWith(this.prefix) && isOwn(key) === own);
  }
}
