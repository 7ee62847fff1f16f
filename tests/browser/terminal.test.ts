// The pages that go with the command line: an author's preview, and the API's reference.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expectAccessible } from "./support/audit";
import { COMPILED } from "./support/bench";
import { BINARY } from "./support/site";
import { expect, test } from "./support/test";

test("a preview reloads on save, shows faults, and runs the course's code", async ({ page, complaints }) => {
  complaints.allow(/preview\/version/);
  const folder = mkdtempSync(join(tmpdir(), "academy-author-"));
  const edit = (from: string, to: string): void => {
    const path = join(folder, "lessons/first-copy/lesson.md");
    writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  };
  execFileSync(BINARY, ["course", "new", folder, "--id", "mine"]);
  const preview = spawn(BINARY, ["course", "preview", folder, "--listen", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(preview, "exit");
  try {
    const [line] = (await once(createInterface(preview.stdout), "line")) as [string];
    const course = line.slice(line.indexOf("http"));
    await page.goto(`${course}/exercises/double`);
    await page.locator("#submit").click();
    await expect(page.locator(".wb-verdict")).toContainText("Not yet", COMPILED);

    await page.goto(`${course}/first-copy`);
    edit("A first copy", "Saved just now");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Saved just now");
    edit("glossary:device", "glossary:devise");
    const strip = page.getByRole("complementary", { name: "Preview" });
    await expect(strip).toContainText(/lesson\.md:8.*did you mean `device`/);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Saved just now");
    await expectAccessible(page);
    edit("glossary:devise", "glossary:device");
    await expect(strip).toContainText("no faults");
    preview.kill();
    await expect(strip.getByText("The preview has stopped")).toBeVisible();
  } finally {
    preview.kill();
    await ended;
    rmSync(folder, { recursive: true });
  }
});

test("the API's reference is linked, accessible, and its examples can be copied and run", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await page.getByRole("link", { name: "API reference" }).click();
  const listing = page.locator("#get-courses");
  await listing.getByRole("button", { name: "Copy" }).click();
  await expect(listing.getByRole("button")).toHaveText("Copied");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8", stdio: "pipe", env: { PATH: process.env.PATH } })).toContain('"data-transfer"');
  await listing.getByRole("link", { name: "Courses", exact: true }).click();
  await expect(page.locator("#schema-Courses")).toBeInViewport();
  await expectAccessible(page);
});
