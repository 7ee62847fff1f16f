// The site as an installed app, with no connection, and on paper.

import type { Page } from "@playwright/test";
import { signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { COURSE, LESSON } from "./support/bench";
import { Site } from "./support/site";
import { expect, test } from "./support/test";

function kept(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return all.flat().map(({ url }) => new URL(url).pathname);
  });
}

test("Chromium finds the site installable", async ({ playwright, launchOptions, site }) => {
  // It installs nothing from a private window, which a test's usual one is.
  const context = await playwright.chromium.launchPersistentContext("", launchOptions);
  try {
    const page = await context.newPage();
    await page.goto(site.url);
    const devtools = await context.newCDPSession(page);
    expect(await devtools.send("Page.getAppManifest")).toMatchObject({ errors: [], url: `${site.url}/static/app.webmanifest` });
    expect(await devtools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
    await page.goto(`${site.url}/healthz`);
    expect((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors).not.toEqual([]);
  } finally {
    await context.close();
  }
});

test("lessons already read open without the server, with nothing of their reader's in them", async ({ page, complaints }) => {
  complaints.allow(/ERR_CONNECTION|ERR_FAILED/);
  const site = await Site.create();
  try {
    await site.start("--no-worker");
    await page.goto(`${site.url}/sign-up?next=${LESSON}`);
    await signUp(page);
    const title = await page.getByRole("heading", { level: 1 }).innerText();
    await expect.poll(() => kept(page)).toContain(LESSON);
    await page.goto(`${site.url}/account`);

    await site.stop();
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("This site cannot be reached");
    await expectAccessible(page);
    await page.getByRole("link", { name: title }).click();
    await expect(page.getByText("This is the copy kept on this device")).toBeVisible();
    await expect(page.locator(".diagram").first()).toBeVisible();
    await expect(page.locator("#quiz")).toBeHidden();
    expect(await page.content()).not.toMatch(/Learner|<script/);
    await expectAccessible(page);

    await site.start("--no-worker");
    await page.reload();
    await expect(page.locator("#quiz")).toBeVisible();
    await page.getByRole("banner").getByText("Learner").click();
    await page.getByRole("button", { name: "Sign out" }).click();
    await expect.poll(() => kept(page)).not.toContain(LESSON);
  } finally {
    await page.close();
    await site.remove();
  }
});

test("what an earlier release kept is never served, and is replaced", async ({ page }) => {
  await page.goto(COURSE);
  await expect.poll(() => kept(page)).toContain("/offline");
  await page.evaluate(async (lesson) => {
    const old = await caches.open("academy /static/v0/js/service-worker.js");
    await old.put(lesson, new Response("stale", { headers: { "content-language": "ja", "x-kept-for": "guest" } }));
    await old.put("/static/v0/css/site.css", new Response("stale"));
  }, LESSON);
  expect(await page.evaluate(async () => (await fetch("/static/v0/css/site.css")).text())).not.toBe("stale");
  await page.reload();
  await expect.poll(() => page.evaluate(async (lesson) => (await caches.match(lesson))?.text(), LESSON)).toContain('lang="ja"');
  expect(await kept(page)).not.toContain("/static/v0/css/site.css");
});

test("a lesson prints dark on white from the dark theme, unfolded, with no control and no cut line", async ({ page, context, site }) => {
  await context.addCookies([{ name: "theme", value: "dark", url: site.url }]);
  await page.goto(LESSON);
  await page.setViewportSize({ width: 665, height: 900 });
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.locator("body")).toHaveCSS("color", "rgb(29, 35, 43)");
  await expect(page.locator(".common-question > div").first()).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);
  expect(await page.locator("pre").evaluateAll((all) => all.filter((pre) => pre.scrollWidth > pre.clientWidth).length)).toBe(0);
});
