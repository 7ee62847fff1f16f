// The transfer lab, and what every lab shares.

import type { Run } from "../../web/src/api/runs";
import type { TransferLab } from "../../web/src/labs/transfer/result";
import { expectAccessible } from "./support/audit";
import { COURSE } from "./support/bench";
import { downloadCsv, openLab, runLab } from "./support/lab";
import { expect, test } from "./support/test";

test("the lab runs as a job, says where its figures come from, and exports them", async ({ page, otherDevice }) => {
  await page.goto("/labs/transfer");
  const lab = page.getByRole("main");
  await runLab(lab);
  const { latest } = (await (await page.request.get("/api/v1/labs/transfer")).json()) as { latest: Run };
  if (!latest.lab) throw new Error("The lab gave no result");
  const { source, device, points } = latest.lab as TransferLab;
  await expect(lab.locator(".wb-origin .badge")).toHaveText(source === "measured" ? "Measured" : "Modelled");
  await expect(lab.locator(".wb-origin")).toContainText(device.name);

  await lab.getByText("Show as a table").first().click();
  const sizes = lab.getByRole("table", { name: "One copy, by size" }).getByRole("rowheader");
  await expect(sizes).toHaveCount(points.length);
  await expect(sizes.first()).toHaveText("1 KiB");
  await expect(sizes.last()).toHaveText("512 MiB");
  await expect(lab.getByRole("table", { name: /GeForce 9800 GT/ })).toContainText("230.00 ms · 2.33 GB/s");

  const column = await downloadCsv(lab, "One copy, by size");
  expect(column("pinned_up_us")).toEqual(points.map((point) => point.pinned_up_us.toFixed(3)));
  expect(new Set(column("source"))).toEqual(new Set([source]));

  const address = new URL((await lab.getByRole("link", { name: /^Download as CSV/ }).first().getAttribute("href")) ?? "", page.url()).href;
  expect((await otherDevice.request.get(address)).status()).toBe(404);
  expect((await page.request.get(address.replace("transfer", "roofline"))).status()).toBe(404);
});

test("the controls change the plots and the break-even size", async ({ page }) => {
  await page.goto("/labs/transfer");
  const lab = page.getByRole("main");
  await runLab(lab);
  await lab.getByRole("radio", { name: "Time" }).check();
  await lab.getByRole("radio", { name: "Both" }).check();
  await lab.getByRole("checkbox", { name: "Creating the CUDA context, once" }).check();
  await lab.getByRole("checkbox", { name: /GeForce/ }).uncheck();
  const plot = lab.getByRole("img", { name: /^Time against size/ });
  await expect(plot.locator('[data-look^="pinned"], [data-look^="pageable"], [data-look="startup"]')).toHaveCount(5);
  await expect(plot.locator('[data-look="old"]')).toHaveCount(0);
  await lab.getByRole("slider", { name: "Size of the copy" }).press("End");
  await expect(plot.locator(".wb-cursor-label")).toHaveText("512 MiB");

  const answer = lab.locator(".wb-answer");
  await lab.getByRole("slider", { name: "Operations per float" }).press("End");
  await expect(answer).toContainText("The GPU wins");
  await expect(answer).not.toContainText(/from about [\d.]+ MiB/);
  await lab.getByRole("checkbox", { name: /Count creating the context/ }).check();
  await expect(answer).toContainText(/from about [\d.]+ MiB|The CPU is still ahead/);
});

test("the lab works inside a lesson", async ({ page }) => {
  await page.goto(`${COURSE}/pcie-bottleneck`);
  const lab = page.locator("[data-lab]").first();
  await expect(lab.getByRole("img")).toHaveCount(0);
  await lab.scrollIntoViewIfNeeded();
  await runLab(lab);
  await expect(lab.getByRole("img", { name: /^Bandwidth against size/ })).toBeVisible();
});

for (const name of ["streams", "coalescing", "occupancy", "instructions", "roofline"]) {
  test(`the ${name} lab shows a recording, then a run, in full and accessibly`, async ({ page }) => {
    const lab = await openLab(page, name);
    await expect(lab.locator(".wb-origin")).toContainText(/Measured on NVIDIA .* This is a recording/);
    for (const summary of await lab.getByText("Show as a table").all()) await summary.click();
    await expect(lab.getByRole("columnheader", { name: /, measured$/ }).first()).toBeVisible();
    await expect(lab.getByRole("columnheader", { name: /, modelled$/ }).first()).toBeVisible();
    await expectAccessible(page);

    await runLab(lab);
    await expect(lab.locator(".wb-origin")).not.toContainText("This is a recording");
    const source = (await lab.locator(".wb-origin .badge").innerText()).toLowerCase();
    for (const summary of await lab.getByText("Show as a table").all()) await summary.click();
    await expect(lab.getByRole("columnheader", { name: /, modelled$/ }).first()).toBeVisible();
    if (source === "modelled") await expect(lab.getByRole("columnheader", { name: /, measured$/ })).toHaveCount(0);
    await expect(lab).not.toContainText(/NaN|undefined|Infinity|lab-|\{\$/);
    for (const link of await lab.getByRole("link", { name: /^Download as CSV/ }).all()) {
      const csv = await (await page.request.get((await link.getAttribute("href")) ?? "")).text();
      expect(csv).toMatch(new RegExp(`^(gpu,|device,source,.*\\n.*,${source},)`));
    }

    await page.goto(`/labs/${name}?lang=ja`);
    await expect(page.getByRole("button", { name: "ラボを実行" })).toBeVisible();
    await expect(lab).not.toContainText(/lab-|\{\$/);
  });
}

test("the list of labs leads to each", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Labs", exact: true }).click();
  await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toHaveCount(6);
  await expectAccessible(page);
  await page.getByRole("link", { name: "What a stride costs" }).click();
  await expect(page.getByRole("link", { name: "Coalescing" })).toHaveAttribute("aria-current", "page");
});

test("a lab that cannot be loaded says so, and can be tried again", async ({ page, complaints }) => {
  complaints.allow(/data\.json/);
  await page.route("**/data.json*", (route) => route.abort(), { times: 1 });
  await page.goto("/labs/streams");
  await page.getByRole("main").getByRole("button", { name: /again/i }).click();
  await expect(page.getByRole("heading", { name: "The ideal schedule" })).toBeVisible();
});

test("a lesson holds two labs, with their lesser parts folded", async ({ page }) => {
  await page.goto("/courses/feeding-the-gpu/occupancy");
  const lab = page.locator('[data-lab="occupancy"]');
  await lab.scrollIntoViewIfNeeded();
  await lab.getByRole("spinbutton", { name: "Registers" }).fill("33");
  await expect(lab.locator(".wb-answer")).toContainText("Occupancy 75%");
  const folded = lab.getByRole("img", { name: /^Bandwidth against resident warps/ });
  await expect(folded).toBeHidden();
  await lab.getByText("What resident warps buy").click();
  await expect(folded).toBeVisible();
  const second = page.locator('[data-lab="instructions"]');
  await second.scrollIntoViewIfNeeded();
  await expect(second.getByRole("img")).toHaveCount(2);
  await expectAccessible(page);
});
