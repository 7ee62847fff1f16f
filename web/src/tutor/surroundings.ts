// What the rest of a page tells the tutor. A page with no tutor simply has no listener.

import type { Report } from "../api/report";

export interface ShownRun {
  id: string;
  report: Report;
  element: HTMLElement;
}

interface Surroundings {
  /** Jobs that this page has queued, as opposed to earlier runs that it shows again. */
  queued: Set<string>;
  /** The run that was shown last. */
  run?: ShownRun;
  /** The editor's text. */
  source?(): string;
  hintOpened?(): void;
  runShown?(run: ShownRun): void;
}

export const surroundings: Surroundings = { queued: new Set() };

/** Called again when an inspection adds to the report. */
export function showRun(run: ShownRun): void {
  surroundings.run = run;
  surroundings.runShown?.(run);
}
