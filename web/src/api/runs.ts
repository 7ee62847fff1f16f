// Queues a job and follows it to its end, through lost connections.

import type { LabResult } from "../labs/lab";
import { surroundings } from "../tutor/surroundings";
import { apiUrl, asRefusal, get, write } from "./client";
import type { Report, Status, TimingSource } from "./report";

export interface Run {
  id: string;
  state: "queued" | "compiling" | "running" | "done";
  workers_online: number;
  needs_gpu?: boolean;
  position?: number;
  wait_seconds?: number;
  progress?: number;
  report?: Report;
  lab?: LabResult;
  cancelled?: boolean;
  source?: string;
}

export interface Attempt {
  id: string;
  created_at: string;
  submit: boolean;
  state: Run["state"];
  cancelled?: boolean;
  status?: Status;
  total_us?: number;
  timing_source?: TimingSource;
}

/** What there is to tell of a job that is not done. */
export type Progress = Run | "sending" | "reconnecting";

const RETRY_MS = [500, 1000, 2000, 5000];

function pause(tries: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS[Math.min(tries, RETRY_MS.length - 1)]));
}

/** The keys of requests whose fate is unknown. Pressing the button again must not queue one twice. */
const unanswered = new Map<string, string>();

/** Gives the job's id. The key makes it safe to ask again when only the answer was lost. */
export async function queue(path: string, body?: unknown): Promise<string> {
  const request = JSON.stringify([path, body]);
  const key = unanswered.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.set(request, key);
  for (let tries = 0; ; tries++) {
    try {
      const { id } = await write<{ id: string }>("POST", path, { body, headers: { "Idempotency-Key": key } });
      unanswered.delete(request);
      surroundings.queued.add(id);
      return id;
    } catch (error) {
      const { code, passing } = asRefusal(error);
      if (!passing || code.startsWith("too-many") || tries === 2) throw error;
      await pause(tries);
    }
  }
}

/** Whoever follows the job hears the outcome: that it was cancelled, or the verdict that came first. */
export async function cancel(id: string): Promise<void> {
  await write("POST", `/runs/${id}/cancel`).catch((error: unknown) => {
    if (asRefusal(error).code !== "already-finished") throw error;
  });
}

type Until = (run: Run) => boolean;

const hasVerdict: Until = ({ state }) => state === "done";
export const isInspected: Until = (run) => hasVerdict(run) && run.report?.inspection !== "pending";

/** A connection can die without a word, as when a laptop sleeps. A silent one is opened anew. */
const SILENCE_MS = 30_000;

/** Gives the run, or why the stream ended without it. */
function listen(id: string, tell: (run: Run) => void, until: Until, signal?: AbortSignal): Promise<Run | "broken" | "doubtful"> {
  return new Promise((resolve) => {
    const events = new EventSource(apiUrl(`/runs/${id}/events`));
    const over = new AbortController();
    const end = (outcome: Run | "broken" | "doubtful"): void => {
      events.close();
      over.abort();
      clearTimeout(silence);
      resolve(outcome);
    };
    const doubt = (): void => end("doubtful");
    let silence = setTimeout(doubt, SILENCE_MS);
    signal?.addEventListener("abort", doubt, { signal: over.signal });
    for (const change of ["online", "offline"]) addEventListener(change, doubt, { signal: over.signal });
    events.onerror = () => end("broken");
    events.onmessage = ({ data }: MessageEvent<string>) => {
      clearTimeout(silence);
      silence = setTimeout(doubt, SILENCE_MS);
      const run = JSON.parse(data) as Run;
      if (until(run)) end(run);
      else tell(run);
    };
  });
}

/** Gives the finished run, or nothing once `signal` aborts. */
export async function follow(id: string, tell: (progress: Progress) => void, signal?: AbortSignal, until = hasVerdict): Promise<Run | undefined> {
  for (let tries = 0; !signal?.aborted; ) {
    const streamed = await listen(id, tell, until, signal);
    if (streamed === "doubtful") continue;
    if (streamed !== "broken") return streamed;
    tell("reconnecting");
    await pause(tries++);
    // A stream cannot say why it broke; a plain request can.
    const run = await get<Run>(`/runs/${id}`).catch((error: unknown) => {
      if (!asRefusal(error).passing) throw error;
    });
    if (run && until(run) && !signal?.aborted) return run;
  }
  return undefined;
}
