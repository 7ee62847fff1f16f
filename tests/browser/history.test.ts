import { readFileSync } from "node:fs";
import { signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { Bench, EXERCISE, SOLUTION } from "./support/bench";
import { expect, test } from "./support/test";

const FAULTY = SOLUTION.replace(" * sizeof(float)", "");

test("any two attempts are compared, and restoring one loses no draft", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  const history = page.getByRole("region", { name: "History" });
  const entry = (text: string): ReturnType<typeof history.locator> => history.locator(".wb-attempts > li").filter({ hasText: text });
  await bench.write(FAULTY);
  await bench.run("failed");
  await bench.write(SOLUTION);
  await bench.run("passed", "#submit");
  await bench.write("// never run");

  await entry("Passed").getByRole("checkbox").check();
  await expect(history.getByRole("insertion")).toContainText("// never run");
  await entry("Not yet").getByRole("checkbox").check();
  await expect(history.getByRole("row", { name: /Verdict/ })).toHaveText(/Not yet.*Passed/);
  await expect(history.getByRole("row", { name: /^Time/ })).toHaveText(/Modelled.*Modelled/);
  await expect(history.getByRole("insertion")).toContainText("sizeof(float)");
  await expect(history.getByRole("deletion")).toHaveCount(1);
  await expectAccessible(page);

  await entry("Not yet").getByRole("button", { name: /Not yet/ }).click();
  await bench.verdict("failed");
  await expect(bench.editor).toHaveText("// never run");
  await entry("Not yet").getByRole("button", { name: /Restore/ }).click();
  await expect(bench.editor).toContainText("solve");
  expect(await bench.text()).toBe(FAULTY);
  await bench.saved();
  await page.reload();
  await entry("Set aside").getByRole("button", { name: /Restore/ }).click();
  await expect(bench.editor).toHaveText("// never run");
});

test("a running program is cancelled, and the next one runs", async ({ page }) => {
  const bench = await Bench.open(page, "/playground");
  await bench.write("int main() { for (volatile int i = 0;;) i = 1; }");
  await page.locator("#run").click();
  await expect(bench.result.getByRole("status").first()).toContainText(/Compiling|Running/, { timeout: 180_000 });
  await bench.result.getByRole("button", { name: "Cancel" }).click();
  await expect(bench.result).toContainText("This run was cancelled");
  await expect(page.getByRole("region", { name: "History" })).toContainText("Cancelled");
  await page.locator("#reset").click();
  await bench.run("ran");
  await expect(bench.result.getByRole("button", { name: "Cancel" })).toBeHidden();
});

test("a run is shared until its link is revoked, and its trace is downloaded", async ({ page, otherDevice, complaints }) => {
  complaints.allow(/404/);
  await page.goto("/sign-up");
  const email = await signUp(page);
  const bench = await Bench.open(page, EXERCISE);
  await bench.write(FAULTY);
  await bench.run("failed");
  const download = page.waitForEvent("download");
  await bench.result.getByRole("link", { name: "Download trace" }).click();
  const { traceEvents } = JSON.parse(readFileSync(await (await download).path(), "utf8")) as { traceEvents: unknown[] };
  expect(traceEvents).toContainEqual(expect.objectContaining({ ph: "X", name: "host-to-device" }));
  await bench.result.getByRole("button", { name: "Share" }).click();
  const link = await page.getByLabel("Link to this run").inputValue();
  await expectAccessible(page);

  const stranger = await otherDevice.newPage();
  await stranger.goto(`${link}#line-2`);
  await expect(stranger.locator(".wb-verdict")).toContainText("Not yet");
  await expect(stranger.getByRole("application")).toBeVisible();
  await expect(stranger.locator(".cm-marked-line")).toHaveText(FAULTY.split("\n")[1] ?? "");
  await expect(stranger.locator(".cm-content")).toHaveAttribute("contenteditable", "false");
  expect(await stranger.content()).not.toContain(email);
  await expectAccessible(stranger);

  await page.goto("/account");
  await expectAccessible(page);
  await page.locator("#shares").getByRole("button", { name: /Revoke/ }).click();
  await expect(page.locator("#shares")).toContainText("The link is revoked");
  await stranger.reload();
  await expect(stranger.getByRole("heading", { level: 1 })).toHaveText("This run cannot be shown");
  await expectAccessible(stranger);
});
