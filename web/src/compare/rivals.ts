// The real runs that one can be compared with: the attempt before it, and the reference solution.

import { Refusal, asRefusal, get } from "../api/client";
import type { Report, TimingSource } from "../api/report";
import { type Attempt, type Progress, type Run, follow, queue } from "../api/runs";
import { dateTime, t } from "../page/text";

export interface Contender {
  report: Report;
  code: string;
  caption: string;
}

export interface Rival {
  kind: "previous" | "reference";
  /** Its time, if that is known without loading it. */
  glance?: { total_us: number; source: TimingSource };
  load(tell: (progress: Progress) => void, signal: AbortSignal): Promise<Contender | undefined>;
}

/** The most that the API lists at once. */
const LOOK_BACK = 100;

/** The newest run before `id` that went to its end. A report is worth showing without it. */
export async function previousAttempt(id: string, exercise: string | null): Promise<Rival | undefined> {
  const query = new URLSearchParams({ before: id, limit: String(LOOK_BACK), ...(exercise ? { exercise } : {}) });
  const list = await get<{ runs: Attempt[] }>(`/runs?${query}`).catch((error: unknown) => void asRefusal(error));
  const found = list?.runs.find(({ status, total_us }) => total_us && (status === "ran" || status === "passed" || status === "failed"));
  if (!found?.total_us || !found.timing_source) return undefined;
  return {
    kind: "previous",
    glance: { total_us: found.total_us, source: found.timing_source },
    async load() {
      const { report, source } = await get<Run>(`/runs/${found.id}?source=true`);
      const caption = t("wb-previous-caption", { when: dateTime(found.created_at), status: t(`wb-status-${found.status}`) });
      return report && { report, code: source ?? "", caption };
    },
  };
}

/** `path` is the exercise's. The solution runs on this site's workers, as a recording's device and sizes may differ. */
export function reference(path: string): Rival {
  let kept: Contender | undefined;
  return {
    kind: "reference",
    async load(tell, signal) {
      if (kept) return kept;
      const { solved, solution } = await get<{ solved: boolean; solution: { source: string } | null }>(path);
      if (solved && !solution) throw new Refusal("solution-hidden", t("wb-reference-hidden"), false);
      if (!solved || !solution) throw new Refusal("not-solved", t("wb-reference-locked"), false);
      const report = (await follow(await queue(`${path}/reference/runs`), tell, signal))?.report;
      if (!report) return undefined;
      if (!report.timing) throw new Refusal("unexpected", t("wb-reference-failed"), true);
      return (kept = { report, code: solution.source, caption: t("wb-reference-caption") });
    },
  };
}
