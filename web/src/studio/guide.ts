// Pieces of the course format, ready to insert.

import { type Child, button, h } from "../page/dom";
import { t } from "../page/text";

export type Where = "block" | "line" | "end";
type Snippets = Record<string, string>;

const MARKDOWN: Snippets = {
  step: "## Title {#id}",
  code: "```cuda\ncudaDeviceSynchronize();\n```",
  callout: "> [!TIP]\n> …",
  details: ":::details Title\n…\n:::",
  table: "| A | B |\n|---|---|\n| 1 | 2 |",
  link: "[text](lesson:ID#step)",
  diagram: "![Caption](diagram:ID)",
  example: "![](example:ID)",
  lab: "![](lab:transfer)",
};

const QUIZ: Snippets = {
  choice: '  { id = "another", text = "…", why = "…" },',
  mistakes: 'mistakes = [{ id = "slip", answer = "n", why = "…" }]',
};

const CHECKS: Snippets = {
  bytes: 'direction = "device-to-host"\nmax = "4 * n"',
  copies: 'direction = "host-to-device"\nmax = 1',
  kernels: "min = 1\nmax = 1",
  time: "max = 1.5",
  "pinned-share": "min = 0.9",
  overlap: "min = 0.5",
  "sectors-per-request": "max = 5",
  "bank-conflicts": "max = 1",
};

const EXERCISE: Snippets = {
  argument: '[[arguments]]\nname = "scale"\ntype = "float"\nrole = "scalar"',
  ...Object.fromEntries(Object.entries(CHECKS).map(([kind, keys]) => [kind, `[[checks]]\nid = "${kind}"\nkind = "${kind}"\n${keys}`])),
};

export function guideFor(path: string, insert: (text: string, where: Where) => void): Child {
  const kinds: [RegExp, Snippets, Where][] = [[/\.md$/, MARKDOWN, "block"], [/\/quiz\.toml$/, QUIZ, "line"], [/\/exercise\.toml$/, EXERCISE, "end"]];
  const [, snippets, where] = kinds.find(([pattern]) => pattern.test(path)) ?? [];
  if (!snippets || !where) return h("p", { class: "muted" }, t("studio-js-guide-none"));
  const items = Object.entries(snippets).map(([name, text]) => {
    const about = t(`studio-js-guide-${name}`);
    const press = button({ class: "button small", "aria-label": `${t("studio-js-insert")}: ${about}` }, () => insert(text, where), t("studio-js-insert"));
    return h("li", {}, h("p", {}, about), press, h("pre", {}, text));
  });
  return h("ul", { class: "studio-guide" }, ...items);
}
