// The tutor's panel, with no model and with a mock of one.

import { once } from "node:events";
import { type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./support/audit";
import { Bench, COMPILED, EXERCISE, LESSON, SOLUTION, courseFile } from "./support/bench";
import { Site } from "./support/site";
import { expect, test } from "./support/test";

const panelOf = (page: Page): Locator => page.getByRole("dialog", { name: "Tutor" });
const launcherOf = (page: Page): Locator => page.getByRole("link", { name: "Tutor", exact: true });
const lastAnswer = (page: Page): Locator => page.locator(".tutor-log > li:last-child .tutor-answer");

async function ask(page: Page, question: string): Promise<void> {
  await page.getByLabel("Your question").fill(question);
  await page.keyboard.press("Enter");
}

test("on a lesson it is loaded when opened, works by keyboard, and keeps its conversation until cleared", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(LESSON, { waitUntil: "networkidle" });
  expect(fetched.filter((url) => /tutor\?|tutor\.css|\/panel-/.test(url))).toEqual([]);

  await launcherOf(page).press("Enter");
  await expect(page.getByLabel("Your question")).toBeFocused();
  await expect(panelOf(page)).toContainText("nothing leaves this site");
  await ask(page, "only a quarter of my array is right <b>");
  await expect(lastAnswer(page).getByRole("link").first()).toHaveAttribute("href", `${LESSON}#bytes`);
  await expect(panelOf(page).getByRole("status")).toContainText("with no AI model");
  await expect(page.locator(".tutor-question")).toContainText("<b>");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(launcherOf(page)).toBeFocused();

  await page.reload();
  await launcherOf(page).click();
  await expect(lastAnswer(page)).toContainText("Count bytes");
  await page.getByRole("button", { name: "Clear conversation" }).click();
  await page.getByRole("button", { name: "Clear it for good?" }).click();
  await expect(lastAnswer(page)).toHaveCount(0);
  await page.reload();
  await launcherOf(page).click();
  await expect(page.getByRole("button", { name: "Sum up this lesson" })).toBeVisible();
});

test("on a phone it is a sheet, in Japanese too, that gets out of the way of a step", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${LESSON}?lang=ja`);
  await page.getByRole("link", { name: "チューター" }).click();
  await page.getByLabel("質問を入力").fill("構造体の中のポインタがコピーされない");
  await page.getByRole("button", { name: "送信" }).click();
  await expect(page.locator("dialog:modal")).toContainText("深いコピー");
  await lastAnswer(page).getByRole("link").first().click();
  await expect(page.locator("#structs")).toBeInViewport();
  await expect(page.locator(".tutor-panel")).toBeHidden();
});

test("on an exercise it explains a finding, opens hints, and comments on runs once asked to", async ({ page }) => {
  const bench = await Bench.open(page, EXERCISE);
  await bench.write(courseFile("exercises/upload-array/wrong/count-in-elements.cu"));
  await bench.run("failed");
  await expect(panelOf(page)).toHaveCount(0);
  await page.locator('.wb-finding[data-kind="short-copy"]').getByRole("button", { name: "Ask the tutor about this" }).click();
  await expect(lastAnswer(page).locator(".tutor-code")).toContainText("cudaMemcpy");
  await expect(lastAnswer(page)).toContainText("Count bytes, not elements");

  await panelOf(page).getByRole("button", { name: "Give me a hint" }).click();
  await expect(lastAnswer(page)).toContainText("Hint 1 of");
  await expect(page.locator("#hint-list > li")).toHaveCount(1);
  await expectAccessible(page);

  await page.getByLabel("Comment on every run").check();
  await page.reload();
  await bench.verdict("failed");
  await bench.write(SOLUTION);
  await bench.run("passed");
  await expect(lastAnswer(page)).toContainText("“Too little is copied” from the run before is gone", COMPILED);
  await expect(lastAnswer(page)).toContainText(/\((modelled|measured)\)/);
  await expect(page.getByLabel("Your question")).not.toBeFocused();
  // The run that the reload showed again got no comment.
  await expect(page.locator(".tutor-log > li")).toHaveCount(3);
});

test("a question that cannot be sent is not lost", async ({ page, complaints }) => {
  complaints.allow(/ERR_INTERNET_DISCONNECTED/);
  await page.goto(LESSON);
  await launcherOf(page).click();
  await expect(panelOf(page)).toBeVisible();
  await page.context().setOffline(true);
  await ask(page, "what is a kernel");
  await expect(panelOf(page).getByRole("alert")).toContainText("connection was lost");
  await expect(page.getByLabel("Your question")).toHaveValue("what is a kernel");
});

test("a model's answer shows as it is written, can be stopped, and is withdrawn if it breaks off", async ({ page }) => {
  const endpoint = createServer().listen(0, "127.0.0.1");
  await once(endpoint, "listening");
  const answering = async (question: string, start: string): Promise<ServerResponse> => {
    const [[, response]] = (await Promise.all([once(endpoint, "request"), ask(page, question)])) as [[unknown, ServerResponse], unknown];
    response.write(`data: ${JSON.stringify({ choices: [{ delta: { content: start } }] })}\n\n`);
    await expect(page.locator(".tutor-log > li:last-child .tutor-draft")).toHaveText(start);
    return response;
  };
  const site = await Site.create();
  try {
    await site.start("--no-worker", "--tutor-url", `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}/v1`, "--tutor-model", "mock");
    await page.goto(site.url + LESSON);
    await launcherOf(page).click();
    await expect(panelOf(page)).toContainText("go to the AI model mock");

    (await answering("why bytes?", "Use `sizeof`. <img src=x onerror=alert(1)>")).end("data: [DONE]\n\n");
    await expect(lastAnswer(page)).toContainText("Written by the AI model mock");
    await expect(lastAnswer(page).locator("code")).toHaveText("sizeof");
    await expect(panelOf(page).locator("img")).toHaveCount(0);
    await expect(panelOf(page)).toContainText("Answers left today: 39");

    (await answering("what is a deep copy?", "Half an")).destroy();
    await expect(lastAnswer(page)).toContainText("The AI model failed");
    await expect(lastAnswer(page)).not.toContainText("Half an");

    const hungUp = once(await answering("and the stack?", "So far"), "close");
    await page.getByRole("button", { name: "Stop" }).click();
    await hungUp;
    await expect(lastAnswer(page)).toContainText("Stopped.");
    await expectAccessible(page);
  } finally {
    await page.close();
    await site.remove();
    endpoint.close();
  }
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("it is a page of its own", async ({ page }) => {
    await page.goto(EXERCISE);
    await launcherOf(page).click();
    await page.getByRole("button", { name: "Give me a hint" }).click();
    await expect(lastAnswer(page)).toContainText("Hint 1 of");
    await page.getByLabel("Your question").fill("what is a deep copy");
    await page.getByRole("button", { name: "Ask", exact: true }).click();
    await expect(lastAnswer(page)).toContainText("A struct that holds a pointer");
  });
});

test("its own page is accessible", async ({ page }) => {
  await page.goto("/tutor?course=data-transfer&lesson=copy-kinds");
  await page.getByRole("button", { name: "Sum up this lesson" }).click();
  await expect(lastAnswer(page)).toContainText("Four kinds");
  await expectAccessible(page);
});
