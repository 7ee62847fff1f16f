// Wakes the reports that the server has put into a page: a shared run, or a learner's attempt.

import type { Report } from "./api/report";
import { Editor } from "./editor/editor";
import { find } from "./page/dom";
import { ReportView } from "./report/report";

for (const viewer of document.querySelectorAll<HTMLElement>("[data-viewer]")) {
  const { report, source } = JSON.parse(find("script", viewer).textContent) as { report: Report; source: string };
  const editor = new Editor(find("[data-code]", viewer), source);
  editor.underline(source, report.findings);
  const code = editor.sourceOf(source);
  find("[data-outline]", viewer).replaceWith(new ReportView(report, code).element);

  const followHash = (): void => {
    const line = /^#line-([1-9]\d*)$/.exec(location.hash)?.[1];
    // Lines have their real heights only once they have been drawn.
    if (line) requestAnimationFrame(() => code.visit?.(Number(line)));
  };
  addEventListener("hashchange", followHash);
  followHash();
}
