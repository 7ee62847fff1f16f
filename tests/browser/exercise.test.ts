import { Bench, COMPILED, EXERCISE, SOLUTION, courseFile, lineOf } from "./support/bench";
import { expect, test } from "./support/test";

test("the contract says where each argument lives and what passes", async ({ page }) => {
  await page.goto(EXERCISE);
  const contract = page.getByRole("region", { name: "What you write" });
  await expect(contract).toContainText("void solve(const float* h_celsius, float* d_fahrenheit");
  await expect(contract.getByRole("row", { name: /h_celsius/ })).toContainText("pageable host memory");
  await expect(contract.getByRole("row", { name: /d_fahrenheit/ })).toContainText("device memory");
  await expect(contract).toContainText("Bytes copied from host to device: exactly");
});

test("the starter fails, with each check's value beside its target", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  await bench.run("failed");
  await expect(bench.result.getByRole("listitem").filter({ hasText: "target:" }).first()).toContainText(/0 B\s+target: [\d.]+ .?i?B/);
});

test("hints and the solution reach the browser only as they are opened", async ({ page }) => {
  const received: Promise<string>[] = [];
  page.on("response", (response) => received.push(response.text().catch(() => "")));
  const everything = async (): Promise<string> => (await Promise.all(received)).join("");
  const bench = await Bench.open(page, EXERCISE);
  const hints = page.locator("#hint-list > li");
  const plainWords = async (text: Promise<string>): Promise<string> => /([a-z]+ ){5}/.exec(await text)?.[0] ?? "";

  await page.getByRole("button", { name: "Show hint 1 of" }).click();
  await expect(hints).toHaveCount(1);
  const afterFirst = await everything();
  await page.getByRole("button", { name: "Show hint 2 of" }).click();
  await expect(hints.nth(1)).toBeFocused();
  expect(afterFirst).toContain(await plainWords(hints.nth(0).innerText()));
  expect(afterFirst).not.toContain(await plainWords(hints.nth(1).innerText()));

  await page.getByRole("button", { name: "Give up" }).click();
  await page.getByRole("button", { name: "Keep trying" }).click();
  await page.getByRole("button", { name: "Give up" }).click();
  const beforeSolution = await everything();
  await page.getByRole("button", { name: "Show the solution" }).click();
  const solution = page.getByRole("region", { name: "Solution" });
  expect(beforeSolution).not.toContain(await plainWords(solution.locator(".prose").innerText()));

  await page.reload();
  await expect(hints).toHaveCount(2);
  await solution.getByRole("button", { name: "Load into the editor" }).click();
  expect(await bench.text()).toBe(SOLUTION);
  await expect(page.locator("#solved")).toBeHidden();
});

test("reset can be undone, by its button or by the keyboard", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  await bench.write("// mine");
  await page.getByRole("button", { name: "Reset" }).click();
  expect(await bench.text()).toBe(courseFile("exercises/upload-array/starter.cu").trimEnd());
  await bench.editor.press("ControlOrMeta+z");
  expect(await bench.text()).toBe("// mine");
  await page.getByRole("button", { name: "Reset" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await bench.text()).toBe("// mine");

  await page.getByRole("button", { name: "Reset" }).click();
  await bench.write("// a fresh start");
  await expect(page.getByRole("button", { name: "Undo" })).toBeHidden();
});

test("code pasted with CRLF and a byte-order mark is the same code", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  await bench.write(`\uFEFF${SOLUTION.replaceAll("\n", "\r\n")}`);
  expect(await bench.text()).toBe(SOLUTION);
});

test("a report points at the right line after an edit, and comes back from the history", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  await bench.write(SOLUTION);
  await bench.run("passed");
  await bench.write(`// one\n// two\n${SOLUTION}`);
  await bench.result.getByRole("radio", { name: "Table" }).check();
  const upload = bench.result.getByRole("row", { name: /Host to device/ });
  await expect(upload.getByRole("cell").last()).toHaveText(String(lineOf(SOLUTION, "cudaMemcpy(")));
  await upload.getByRole("button").click();
  await expect(bench.markedLine).toContainText("cudaMemcpy(");

  await bench.saved();
  await page.reload();
  await page.getByRole("region", { name: "History" }).getByRole("button", { name: /Restore/ }).click();
  await bench.verdict("passed");
  expect(await bench.text()).toBe(SOLUTION);
});

test("an exercise can be done by keyboard alone", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  const run = page.locator("#run");
  const before = await bench.text();
  await page.locator("#reset").focus();
  await page.keyboard.press("Tab");
  await expect(bench.editor).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(run).toBeFocused();
  expect(await bench.text()).toBe(before);

  await bench.write("");
  await page.keyboard.type("x");
  await page.keyboard.press("Tab");
  expect(await bench.text()).toBe("    x");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.locator(".wb-code footer :focus")).toHaveCount(1);

  await bench.write(SOLUTION);
  await page.keyboard.press("ControlOrMeta+Shift+Enter");
  await expect(page.locator("#solved")).toBeVisible(COMPILED);
  expect(await bench.text()).toBe(SOLUTION);

  await bench.timeline.press("ArrowRight");
  await expect(bench.markedLine).toContainText("cudaMalloc(");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect(bench.details.locator("strong")).toHaveText("Host to device");
  await bench.details.getByRole("button", { name: /^Line/ }).press("Enter");
  await expect(bench.editor).toBeFocused();
});
