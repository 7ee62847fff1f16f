// What the lesson's and the header's scripts add to pages that work without them.

import type { Locator, Page, Request } from "@playwright/test";
import { expect, test } from "./support/test";

const COURSE = "/courses/data-transfer";
const LESSON = `${COURSE}/host-to-device`;

function question(page: Page, id: string): Locator {
  return page.locator(`#quiz-${id}`);
}

test("every lesson loads at most 100 kB, in each language", async ({ page, browser }) => {
  const { courses } = (await (await page.request.get("/api/v1/courses")).json()) as {
    courses: { id: string; locales: string[]; lessons: { id: string }[] }[];
  };
  const addresses = courses.flatMap(({ id, locales, lessons }) =>
    lessons.flatMap((lesson) => locales.map((locale) => `/courses/${id}/${lesson.id}?lang=${locale}`)),
  );
  expect(addresses.length).toBeGreaterThan(0);
  const visitor = await browser.newPage({ serviceWorkers: "block" });
  // Routing turns the browser's cache off, so each lesson is weighed as a first visit.
  await visitor.route("**", (route) => route.continue());
  for (const address of addresses) {
    const requests: Request[] = [];
    const note = (request: Request): number => requests.push(request);
    visitor.on("requestfinished", note);
    await visitor.goto(address, { waitUntil: "networkidle" });
    visitor.off("requestfinished", note);
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize, 0);
    expect(bytes, address).toBeGreaterThan(10_000);
    expect(bytes, address).toBeLessThanOrEqual(100_000);
  }
  await visitor.close();
});

test("only the step that the reader stays on is marked read, and a change of language keeps the place", async ({ page }) => {
  await page.goto(`${LESSON}#errors`);
  const read = page.locator(".steps .done a");
  await expect(read).toHaveAttribute("href", "#errors");
  await page.locator(".menu summary").first().click();
  await page.getByRole("link", { name: "日本語" }).click();
  await expect(page).toHaveURL(/lang=ja#errors$/);
  await expect(read).toHaveAttribute("href", "#errors");
});

test("items are put in order with the keyboard alone, and each move is announced", async ({ page }) => {
  await page.goto(LESSON);
  const card = question(page, "life-cycle");
  for (const item of ["cudaFree", "A kernel", "cudaMemcpy", "cudaMalloc"]) {
    const up = card.getByRole("button", { name: `Move up: ${item}` });
    await up.focus();
    for (const key of ["ArrowDown", "Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
    await expect(up).toBeFocused();
    await expect(page.locator("[data-announcer]")).toHaveText(new RegExp(`^${item}.*place 1 of 4$`));
  }
  await card.getByRole("button", { name: "Check answer" }).press("Enter");
  await expect(card.locator("[data-feedback]")).toContainText("Correct");
  await expect(card.locator("[data-feedback]")).toBeFocused();
  await expect(page.locator("[data-score]")).toHaveText(/^1 of \d+ done$/);
});

test("an answer that cannot be sent or read stays in its field", async ({ page, context, complaints }) => {
  complaints.allow(/\/quiz\/short-copy/);
  await page.goto(LESSON);
  const card = question(page, "short-copy");
  const field = card.getByRole("textbox");
  await field.fill("1,500");
  await context.route("**/quiz/**", (route) => route.abort(), { times: 1 });
  await field.press("Enter");
  await expect(card.getByRole("alert")).toContainText("It is still here");
  await field.press("Enter");
  await expect(card).toContainText("could mean 1500 or 1.5");
  await expect(field).toHaveValue("1,500");
  await expect(field).toBeFocused();
});

test("a term is explained beside the word, and Escape returns to it", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(LESSON);
  const term = page.locator('a.term[href$="#pcie"]').first();
  await term.press("Enter");
  const note = page.getByRole("dialog", { name: "PCIe" });
  await expect(note).toContainText("PCI Express");
  await expect(note).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(note).toBeHidden();
  await expect(term).toBeFocused();
});

test("the theme changes without losing what was typed, and lasts", async ({ page }) => {
  const background = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto("/search");
  const light = await background();
  await page.getByRole("searchbox").fill("pinned");
  await page.locator(".menu summary", { hasText: "Theme" }).click();
  await Promise.all([page.waitForResponse("**/theme"), page.getByRole("button", { name: "Dark" }).click()]);
  const dark = await background();
  expect(dark).not.toBe(light);
  await expect(page.getByRole("searchbox")).toHaveValue("pinned");
  await page.goto(COURSE);
  expect(await background()).toBe(dark);
});
