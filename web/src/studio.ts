// Small comforts for the studio's forms, which all work without them.

import { dateTime } from "./page/text";
import { suggestId } from "./studio/ids";

const POLL_MS = 1000;

for (const time of document.querySelectorAll("time")) time.textContent = dateTime(time.dateTime);

for (const form of document.querySelectorAll<HTMLFormElement>("form[data-confirm]")) {
  form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault());
}

const creating = document.querySelector(".studio-create");
const [title, id] = ["#title", "#id"].map((field) => creating?.querySelector<HTMLInputElement>(field));
if (title && id) suggestId(title, id);

// The server ignores what starts with a dot, but a `.git` could take the upload over its limit first.
const folder = document.querySelector<HTMLInputElement>("input[webkitdirectory]");
folder?.form?.addEventListener("formdata", ({ formData }) => {
  formData.delete(folder.name);
  for (const file of folder.files ?? []) {
    if (!file.webkitRelativePath.includes("/.")) formData.append(folder.name, file, file.webkitRelativePath || file.name);
  }
});

/** Changes only what has changed, so that focus and open folds stay. At the end, all the page has. */
async function follow(shown: HTMLElement): Promise<void> {
  const { progress = "", publication = "" } = shown.dataset;
  const response = await fetch(progress).catch(() => undefined);
  const text = response?.ok ? await response.text().catch(() => undefined) : undefined;
  if (text !== undefined || response?.status === 404) {
    const now = new DOMParser().parseFromString(text ?? "", "text/html").querySelector("[data-progress]");
    if (!now) return location.replace(`${location.pathname}${text ? `?publication=${publication}` : ""}`);
    shown.className = now.className;
    for (const part of now.querySelectorAll<HTMLElement>("[data-part]")) {
      const old = shown.querySelector(`[data-part="${part.dataset.part}"]`);
      if (old instanceof HTMLProgressElement) old.value = Number(part.getAttribute("value"));
      else if (old && !old.isEqualNode(part)) old.replaceChildren(...part.childNodes);
    }
  }
  setTimeout(() => void follow(shown), POLL_MS);
}

const checking = document.querySelector<HTMLElement>("[data-progress]");
if (checking) void follow(checking);
