// The exercise page.

import type { Report } from "./api/report";
import { Bench } from "./bench/bench";
import { Guidance } from "./bench/guidance";
import { solutionIsHidden } from "./bench/terms";
import { reference } from "./compare/rivals";
import { type Child, button, find, h } from "./page/dom";
import { t } from "./page/text";
import { surroundings } from "./tutor/surroundings";

const { course, exercise } = find("#bench").dataset;
const path = `/courses/${course}/exercises/${exercise}`;
const guidance = new Guidance(path, (source) => bench.replace(source, t("wb-solution-loaded")));
surroundings.hintOpened = () => void guidance.refresh();

function finished(report: Report, submitted: boolean, source: string): Child {
  if (submitted) void guidance.refresh();
  if (report.status !== "passed") return undefined;
  // The code that passed, even if the editor has moved on.
  if (!submitted) return button({ class: "button primary" }, () => bench.run(true, source), t("wb-submit-this"));
  const next = find<HTMLAnchorElement>("#next");
  return h(
    "div",
    { class: "wb-row wb-onward" },
    h("span", {}, t("wb-solved")),
    !solutionIsHidden() && h("a", { class: "button small", href: "#solution" }, t("wb-solution-see")),
    h("a", { class: "button small primary", href: next.href }, next.textContent),
  );
}

const bench = await Bench.open({
  exercise: `${course}/${exercise}`,
  draftPath: `${path}/draft`,
  starter: find("#editor code").textContent,
  finished,
  reference: reference(path),
});
await guidance.refresh();
