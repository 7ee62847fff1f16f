import type { Page } from "@playwright/test";
import { signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { COMPILED } from "./support/bench";
import { expect, test } from "./support/test";

async function follow(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("main").getByRole("link", { name }).first().click();
}

test("the synthetic class can be explored, commented on, regraded, replaced and removed", async ({ page, site, complaints }) => {
  const main = page.getByRole("main");
  await page.goto("/sign-up");
  const printed = site.command("demo", "--instructor", await signUp(page));
  const gradebook = /http\S+\/grades/.exec(printed)?.[0] ?? printed;

  await test.step("the gradebook keeps its headings and names in sight, sorts and finds", async () => {
    await page.goto(gradebook);
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Synthetic");
    await expect(main.getByRole("row", { name: /learner 04/ }).getByTitle("Late")).toBeVisible();
    await expect(main.getByRole("row", { name: /learner 05/ }).getByTitle("Late")).toHaveCount(0);
    await expectAccessible(page);
    await page.setViewportSize({ width: 390, height: 500 });
    await page.locator(".book").evaluate((book) => {
      book.scrollIntoView();
      book.scrollTo(9999, 9999);
    });
    await expect(main.getByRole("columnheader").last()).toBeInViewport({ ratio: 0.9 });
    await expect(main.getByRole("rowheader").last()).toBeInViewport({ ratio: 0.9 });
    await page.setViewportSize({ width: 1366, height: 860 });
    await follow(page, /Sort by Total/);
    await expect(main.getByRole("rowheader").nth(1)).toContainText(/learner 1[02]/);
    await page.getByRole("searchbox").fill("syn010");
    await page.getByRole("button", { name: "Find" }).click();
    await expect(main.getByRole("rowheader")).toHaveText(["Class average", /learner 10/]);
    await follow(page, "Synthetic learner 10");
    await expect(main).toContainText("Synthetic override");
    await expectAccessible(page);
  });

  await test.step("a mistake's example opens the code at its line, where a comment can be left", async () => {
    await follow(page, "Mistakes");
    await page.locator(".trouble > summary").first().click();
    await expectAccessible(page);
    const example = page.locator(".trouble[open] li").first();
    const [code, link] = [await example.locator("> code").innerText(), example.getByRole("link")];
    const line = /\d+$/.exec(await link.innerText())?.[0] ?? "";
    await link.click();
    await expect(page.locator(".cm-marked-line")).toContainText(code);
    await expect(page.locator(".cm-marked-line")).toBeInViewport();
    await page.getByRole("textbox", { name: "Comment to the learner" }).fill("Look at `this` line.");
    await page.getByLabel("Line (optional)").fill(line);
    await page.getByRole("button", { name: "Send comment" }).click();
    await expect(page.locator(".comments li").last()).toContainText(`Line ${line}`);
    await expect(page.locator(".diff ins").first()).toBeVisible();
    await page.getByText("Override the score").click();
    await expectAccessible(page);
  });

  await test.step("a regrade waits for a worker, outlasts a restart, and finds that nothing would change", async () => {
    complaints.allow(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_FAILED/);
    await site.stop();
    await site.start("--no-worker");
    await follow(page, "Regrading");
    await page.getByLabel("Question or exercise").selectOption("mend-kinds");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Start regrade" }).click();
    await expect(main).toContainText("The regrade waits for one");
    await expectAccessible(page);
    await site.stop();
    await site.start();
    await expect(main).toContainText("No score would change", COMPILED);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Discard" }).click();
    await expect(main).toContainText("No score was changed");
  });

  await test.step("with no server, the command grades by itself, and leaves one class", async () => {
    await page.goto("about:blank");
    await site.stop();
    expect(site.command("demo")).toMatch(/^Removed[^]*a worker has graded/);
    expect(site.command("demo", "--remove")).toContain("Removed");
    expect(site.command("demo", "--remove")).toContain("There is no synthetic class");
    await site.start();
  });
});
