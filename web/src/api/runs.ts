// Queues a job and follows it to its end, through lost connections.

import type { LabResult } from "../labs/lab";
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
  source?: string;
}

export interface Attempt {
  id: string;
  created_at: string;
  submit: boolean;
  state: Run["state"];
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

/** Gives the job's id. The key makes it safe to ask again when only the answer was lost. */
export async function queue(path: string, body?: unknown): Promise<string> {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  for (let tries = 0; ; tries++) {
    try {
      return (await write<{ id: string }>("POST", path, { body, headers })).id;
    } catch (error) {
      if (asRefusal(error).code !== "offline" || tries === 2) throw error;
      await pause(tries);
    }
  }
}

type Until = (run: Run) => boolean;

const hasVerdict: Until = ({ state }) => state === "done";
export const isInspected: Until = (run) => hasVerdict(run) && run.report?.inspection !== "pending";

/** Gives nothing if the stream breaks first. */
function listen(id: string, tell: (run: Run) => void, until: Until, signal?: AbortSignal): Promise<Run | undefined> {
  return new Promise((resolve) => {
    const events = new EventSource(apiUrl(`/runs/${id}/events`));
    const end = (run?: Run): void => {
      events.close();
      resolve(run);
    };
    signal?.addEventListener("abort", () => end());
    events.onerror = () => end();
    events.onmessage = ({ data }: MessageEvent<string>) => {
      const run = JSON.parse(data) as Run;
      if (until(run)) end(run);
      else tell(run);
    };
  });
}

/** Gives the finished run, or nothing once `signal` aborts. */
export async function follow(id: string, tell: (progress: Progress) => void, signal?: AbortSignal, until = hasVerdict): Promise<Run | undefined> {
  for (let tries = 0; !signal?.aborted; tries++) {
    const streamed = await listen(id, tell, until, signal);
    if (streamed || signal?.aborted) return streamed;
    tell("reconnecting");
    await pause(tries);
    // A stream cannot say why it broke; a plain request can.
    const run = await get<Run>(`/runs/${id}`).catch((error: unknown) => {
      if (!asRefusal(error).passing) throw error;
    });
    if (run && until(run) && !signal?.aborted) return run;
  }
  return undefined;
}
