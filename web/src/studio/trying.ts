// Runs one of the course's programs, and says whether it does what the course says that it must.

import { asRefusal } from "../api/client";
import { fill, h } from "../page/dom";
import { t } from "../page/text";
import type { Job } from "../report/panel";
import type { Source } from "../report/source";
import type { Course, Spot } from "./api";
import { faultView } from "./notices";

/** What Run runs while this file is open: itself, or its exercise's solution. */
export function programFor(path: string): string | undefined {
  if (path.endsWith(".cu")) return path;
  const folder = /^exercises\/[^/]+\//.exec(path)?.[0];
  return folder && `${folder}solution.cu`;
}

export function trial(course: Course, file: string, source: Source, verdict: HTMLElement, open: (spot: Spot) => void): Job {
  let id = "";
  const judge = async (): Promise<void> => {
    const { state, fault } = await course.judge(id, file);
    if (verdict.dataset.run !== id) return;
    const sound = state === "ok" && h("p", { class: "notice ok" }, t("studio-js-as-stated", { name: file }));
    fill(verdict, sound, fault && h("ul", { class: "notice error studio-faults" }, faultView(fault, open)));
  };
  const ended = (): undefined => void judge().catch(asRefusal);
  const start = async (): Promise<string> => {
    fill(verdict);
    return (verdict.dataset.run = id = await course.run(file));
  };
  return { source, start, finished: ended, inspected: ended };
}
