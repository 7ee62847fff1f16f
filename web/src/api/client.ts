// Calls the server's API. Every failure becomes a `Refusal` that can be shown as it is.

import { ACCOUNT, tellPresence } from "../page/account";
import { t } from "../page/text";

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Trying again later may work. */
    readonly passing: boolean,
  ) {
    super(message);
  }

  /** The page's account is no longer the one that is signed in. */
  get isAboutAccount(): boolean {
    return this.code === "signed-out" || this.code === "other-account";
  }
}

export interface Options {
  body?: unknown;
  headers?: Record<string, string>;
  /** Lets the request outlive the page. */
  keepalive?: boolean;
}

const TIMEOUT_MS = 20_000;

/** In the page's language, even if another tab has since switched. */
export function apiUrl(path: string): string {
  return `/api/v1${path}${path.includes("?") ? "&" : "?"}lang=${document.documentElement.lang}`;
}

export async function send<T>(method: string, url: string, { body, headers, keepalive }: Options = {}): Promise<T> {
  const response = await fetch(url, {
    method,
    // So that nothing is read from, or saved to, whoever has the session by now.
    headers: { ...headers, "Academy-Account": ACCOUNT, ...(body !== undefined && { "Content-Type": "application/json" }) },
    body: body === undefined ? undefined : JSON.stringify(body),
    keepalive,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Refusal("offline", t("wb-offline"), true);
  });
  // A proxy in front of the server answers in HTML.
  const answer: unknown = response.status === 204 ? null : await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) {
    if (url.startsWith("/api/")) tellPresence("present");
    return answer as T;
  }
  const { error } = (answer ?? {}) as { error?: { code: string; message: string } };
  if (error?.code === "signed-out") tellPresence("expired");
  if (error?.code === "other-account") tellPresence("replaced");
  const passing = response.ok || response.status >= 500 || response.status === 429;
  throw new Refusal(error?.code ?? "unexpected", error?.message ?? t("wb-unexpected", { status: response.status }), passing);
}

export function get<T>(path: string): Promise<T> {
  return send("GET", apiUrl(path));
}

let firstWrite: Promise<unknown> | undefined;

/** A guest's first write makes the session, so two at once would make two guests. */
export async function write<T>(method: "POST" | "PUT" | "DELETE", path: string, options?: Options): Promise<T> {
  if (firstWrite) await firstWrite;
  const answer = send<T>(method, apiUrl(path), options);
  firstWrite ??= answer.catch(() => undefined);
  return answer;
}

/** Anything else that was thrown is a bug in these scripts, and goes on to the console. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
