// What a learner's class asks for an exercise, kept up to date as they submit.

import { fill, find, h } from "../page/dom";
import { t } from "../page/text";

export interface Assignment {
  attempts_left: number | null;
  solution_hidden: boolean;
  notes: string[];
}

let hidden = false;

export function solutionIsHidden(): boolean {
  return hidden;
}

export function showTerms(assignment: Assignment | null): void {
  hidden = assignment?.solution_hidden ?? false;
  const notes = document.querySelector<HTMLElement>("#terms");
  if (notes && assignment) fill(notes, ...assignment.notes.map((note) => h("li", {}, note)));
  const left = assignment?.attempts_left ?? null;
  const badge = find("#attempts-left");
  badge.hidden = left === null;
  badge.classList.toggle("warning", left !== null && left <= 1);
  badge.textContent = left === null ? "" : t("wb-submissions-left", { count: left });
}
