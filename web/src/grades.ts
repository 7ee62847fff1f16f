// What a script adds to the pages of grades: a regrade that shows its own progress, and a link that opens a mistake.

const PAUSE_MS = 2000;
const RUNNING = "[data-running]";

/** Ends by loading the page anew, once the regrade is no longer running. */
async function follow(progress: Element): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    // A regrade outlives a server's restart, so a failure only means asking again.
    const response = await fetch(location.href).catch(() => undefined);
    const page = response && response.status < 500 ? await response.text().catch(() => undefined) : undefined;
    if (page === undefined) continue;
    const fresh = new DOMParser().parseFromString(page, "text/html").querySelector(RUNNING);
    if (!fresh) break;
    progress.replaceChildren(...fresh.children);
  }
  location.reload();
}

function unfold(): void {
  const target = document.querySelector(":target");
  if (target instanceof HTMLDetailsElement) target.open = true;
}

const progress = document.querySelector(RUNNING);
if (progress) void follow(progress);
addEventListener("hashchange", unfold);
addEventListener("load", unfold);
