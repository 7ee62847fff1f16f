// Turns the tutor's link into a panel, which is loaded only when it is needed.

import { button, find } from "./page/dom";
import { wantsComments } from "./tutor/comments";
import type { Panel } from "./tutor/panel";
import { type ShownRun, surroundings } from "./tutor/surroundings";

const link = find<HTMLAnchorElement>("#tutor-open");
let loading: Promise<Panel | undefined> | undefined;

function load(): Promise<Panel | undefined> {
  return (loading ??= import("./tutor/panel").then(({ Panel }) => Panel.load(link)).catch(() => (loading = undefined)));
}

/** If the panel cannot be loaded, the tutor's own page says why. */
async function use(action: (panel: Panel) => void): Promise<void> {
  const panel = await load();
  if (panel) action(panel);
  else location.assign(link.href);
}

link.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void use((panel) => panel.open(link));
});

function offerFindings({ id, report, element }: ShownRun): void {
  // A report shows its notes last.
  const order = report.findings.map(({ severity }, index) => ({ index, note: Number(severity === "note") })).sort((a, b) => a.note - b.note);
  element.querySelectorAll<HTMLElement>(".wb-finding").forEach((card, place) => {
    const known = card.querySelector<HTMLElement>(".tutor-ask");
    const title = card.querySelector("strong")?.textContent || card.dataset.kind || "";
    const asked = (): void => void use((panel) => panel.askAbout(ask, id, Number(ask.dataset.finding), title));
    const ask = known ?? card.appendChild(button({ class: "button small tutor-ask" }, asked, link.dataset.ask));
    // An inspection moves the findings.
    ask.dataset.finding = String(order[place]?.index);
  });
}

surroundings.runShown = (run) => {
  offerFindings(run);
  const isNew = run.report.inspection !== "pending" && surroundings.queued.delete(run.id);
  if (isNew && wantsComments()) void load().then((panel) => panel?.comment(run.id));
};
if (surroundings.run) offerFindings(surroundings.run);
