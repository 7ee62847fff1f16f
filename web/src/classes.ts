// Conveniences on a class's pages, all of which work without them.

const zone = document.querySelector<HTMLSelectElement>("select[data-guess]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some((option) => option.value === own)) zone.value = own;

// A page that is served over plain HTTP has no clipboard.
for (const button of window.isSecureContext ? document.querySelectorAll<HTMLElement>("[data-copied]") : []) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", () => {
    const link = button.previousElementSibling?.textContent ?? "";
    void navigator.clipboard.writeText(link).then(() => (button.textContent = button.dataset.copied ?? ""));
  });
  button.addEventListener("blur", () => (button.textContent = label));
}

for (const row of document.querySelectorAll(".assignment")) {
  const assigned = row.querySelector<HTMLInputElement>("[type=checkbox]");
  const dates = [...row.querySelectorAll<HTMLInputElement>("[type=datetime-local]")];
  if (!assigned) continue;
  for (const date of dates) date.addEventListener("input", () => (assigned.checked ||= date.value !== ""));
  // Only for a lesson that was not assigned, whose dates would otherwise assign it.
  assigned.addEventListener("change", () => {
    if (!assigned.checked && !assigned.defaultChecked) for (const date of dates) date.value = "";
  });
}
