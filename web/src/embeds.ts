// Wakes the examples and labs inside a lesson. What draws them is loaded only when it is needed.

import { button, fill, find, h } from "./page/dom";
import { icon } from "./page/icons";
import { t } from "./page/text";
import type { RunPanel } from "./report/panel";

function example(figure: HTMLElement): void {
  // The lesson around it may be an untranslated one.
  const { lang } = document.documentElement;
  const place = h("div", { class: "wb-embedded", lang });
  let panel: RunPanel | undefined;
  let running = false;
  const run = async (): Promise<void> => {
    if (running) return;
    running = true;
    figure.append(place);
    const loaded = await import("./report/example").catch(() => undefined);
    if (loaded) {
      panel ??= new loaded.RunPanel();
      fill(place, panel.element);
      await panel.watch(loaded.exampleJob(find("pre", figure)));
    } else {
      fill(place, h("p", { class: "notice warning", role: "alert" }, t("wb-reload")));
    }
    running = false;
  };
  find("[data-open]", figure).before(button({ class: "button primary", lang }, () => void run(), icon("play"), t("wb-run")));
}

for (const figure of document.querySelectorAll<HTMLElement>("[data-example]")) example(figure);

// If the lab cannot be loaded, the link that it would have replaced is still there.
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearing.unobserve(target);
      void import("./labs/frame").then(({ wake }) => wake(target as HTMLElement));
    }
  },
  // A screen ahead of the reader, and never behind, where its growing would move their place.
  { rootMargin: "0px 0px 100% 0px" },
);
for (const place of document.querySelectorAll("[data-lab]")) nearing.observe(place);
