// A draft and a run through what goes wrong around them: the sign-in, other tabs, the network.

import type { Page } from "@playwright/test";
import { signIn, signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { Bench, EXERCISE } from "./support/bench";
import { expect, test } from "./support/test";

const DRAFT = `/api/v1${EXERCISE}/draft`;

async function stored(page: Page): Promise<unknown> {
  return ((await (await page.request.get(DRAFT)).json()) as { source: unknown }).source;
}

/** Nothing here needs the compiler's opinion of a draft. */
test.beforeEach(({ context }) => context.route("**/api/v1/checks*", () => undefined));

test("a draft outlives its sign-in, and reaches neither a guest nor the next person", async ({ page, context, site, complaints }) => {
  complaints.allow(/40[19]/);
  await page.goto("/sign-up");
  const owner = await signUp(page);
  const bench = await Bench.open(page, EXERCISE);
  await bench.write("// saved");
  await bench.saved();
  // Each ends the account's sessions, and together they leave its password as it was.
  for (const command of ["disable", "enable"]) site.command("admin", command, owner);
  await bench.write("// typed after the end");
  await expect(page.getByRole("link", { name: "Sign in again" })).toBeVisible();
  await expectAccessible(page);
  expect(await stored(page)).toBeNull();

  const next = await context.newPage();
  const theirs = await Bench.open(next, EXERCISE);
  await expect(next.getByText("This browser holds unsaved code")).toBeVisible();
  expect(await theirs.text()).not.toContain("typed after");
  await next.goto(`/sign-up?next=${EXERCISE}`);
  await signUp(next);
  expect(await theirs.text()).not.toContain("typed after");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(bench.editor).toBeHidden();
  expect(await stored(next)).toBeNull();

  await next.getByRole("banner").getByText("Learner").click();
  await next.getByRole("button", { name: "Sign out" }).click();
  await expect(next.getByRole("banner").getByRole("link", { name: "Sign in" })).toBeVisible();
  await page.getByRole("button", { name: "Reload" }).click();
  await signIn(page, owner);
  await expect(bench.editor).toHaveText("// typed after the end");
  await expect.poll(() => stored(page)).toBe("// typed after the end");
});

test("signing out hides the code in every other tab", async ({ page, context, complaints }) => {
  complaints.allow(/401/);
  await page.goto("/sign-up");
  await signUp(page);
  const bench = await Bench.open(await context.newPage(), EXERCISE);
  await page.getByRole("banner").getByText("Learner").click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(bench.editor).toBeHidden();
});

test("two tabs follow each other, and both versions survive when each is edited offline", async ({ page, context, site, complaints }) => {
  complaints.allow(/ERR_CONNECTION_REFUSED/);
  const other = await context.newPage();
  const [first, second] = [await Bench.open(page, EXERCISE), await Bench.open(other, EXERCISE)];
  await first.write("// from the first");
  await expect(second.editor).toHaveText("// from the first");

  // Not the browser's offline mode, which a closing tab's last save slips past.
  await site.stop();
  await first.write("// older");
  await second.write("// newer");
  for (const tab of [page, other]) {
    await expect(tab.locator("#draft-status")).toContainText("Not saved");
    await tab.close();
  }
  await site.start();
  const later = await context.newPage();
  const bench = await Bench.open(later, EXERCISE);
  await expect(bench.editor).toHaveText("// newer");
  await expect.poll(() => stored(later)).toBe("// newer");
  await later.getByRole("button", { name: /Restore: Set aside/ }).click();
  await expect(bench.editor).toHaveText("// older");
});

test("a save whose answer is lost is not taken for another tab's", async ({ page, complaints }) => {
  complaints.allow(/ERR_FAILED|409/);
  const bench = await Bench.open(page, EXERCISE);
  await expect(page.getByRole("button", { name: "Show hint 1" })).toBeVisible();
  await page.route("**/draft*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await bench.write("// arrived");
  await expect(page.locator("#draft-status")).toContainText("Not saved");
  await bench.write("// arrived, and more");
  await bench.saved();
  expect(await stored(page)).toBe("// arrived, and more");
});

test("a submission whose answers are all lost is made once, however often it is sent", async ({ page, complaints }) => {
  complaints.allow(/ERR_FAILED/);
  const bench = await Bench.open(page, EXERCISE);
  await bench.write("not C++");
  await page.route("**/api/v1/runs?lang=*", (route) => route.fetch().then(() => route.abort()), { times: 6 });
  for (let press = 0; press < 2; press++) {
    await page.locator("#submit").click();
    await expect(bench.result).toContainText("Sending");
    await expect(bench.result.getByRole("alert")).toContainText("The server cannot be reached");
  }
  await bench.result.getByRole("button", { name: "Try again" }).click();
  await bench.verdict("compile-error");
  await expect(page.locator(".wb-attempts > li")).toHaveCount(1);
});

test("a page that was offline while its run ended catches up by itself", async ({ page, context, complaints }) => {
  complaints.allow(/ERR_INTERNET_DISCONNECTED/);
  const bench = await Bench.open(page, "/playground");
  await bench.write(`#include <unistd.h>\nint main() { sleep(2); } // ${crypto.randomUUID()}`);
  await page.locator("#run").click();
  await expect(bench.result.getByRole("button", { name: "Cancel" })).toBeVisible();
  await context.setOffline(true);
  await expect(bench.result).toContainText("The connection was lost");
  await expect.poll(async () => (await page.request.get("/api/v1/runs")).text(), { timeout: 180_000 }).toContain('"done"');
  await context.setOffline(false);
  await bench.verdict("ran");
});
