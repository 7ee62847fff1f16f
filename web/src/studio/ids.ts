// Ids from titles.

const MAX_LENGTH = 64;

/** Empty for a title with no Latin letter or digit. */
export function idOf(title: string): string {
  const words = title.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, MAX_LENGTH).replace(/-$/, "");
}

/** The id follows the title until its author types one. */
export function suggestId(title: HTMLInputElement, id: HTMLInputElement): void {
  let suggested = "";
  title.addEventListener("input", () => {
    if (id.value === suggested) id.value = suggested = idOf(title.value);
  });
}
