// Gives each example of the API's reference a button that copies it.

import { button, find } from "./page/dom";

const NOTICE_MS = 2000;
const { copy = "", copied = "", selected = "" } = find(".api-reference").dataset;

/** What to tell the reader. A page that came over plain HTTP has no clipboard. */
async function take(code: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(code.textContent);
    return copied;
  } catch {
    getSelection()?.selectAllChildren(code);
    return selected;
  }
}

for (const example of document.querySelectorAll(".api-example")) {
  const press = async (): Promise<void> => {
    control.textContent = await take(find("code", example));
    setTimeout(() => (control.textContent = copy), NOTICE_MS);
  };
  const control = button({ class: "button small", "aria-live": "polite" }, () => void press(), copy);
  example.append(control);
}
