// The editor and its report, as a learner uses them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { ROOT } from "./site";
import { expect } from "./test";

export const COURSE = "/courses/data-transfer";
export const LESSON = `${COURSE}/host-to-device`;
export const EXERCISE = `${COURSE}/exercises/upload-array`;

/** For anything that waits on the compiler. */
export const COMPILED = { timeout: 180_000 };

export function courseFile(path: string, course = "data-transfer"): string {
  return readFileSync(join(ROOT, "lessons", course, path), "utf8");
}

export const SOLUTION = courseFile("exercises/upload-array/solution.cu");

/** The number of the first line that holds `text`. */
export function lineOf(source: string, text: string): number {
  const index = source.split("\n").findIndex((line) => line.includes(text));
  expect(index, `a line with ${text}`).toBeGreaterThanOrEqual(0);
  return index + 1;
}

export class Bench {
  readonly editor: Locator;
  readonly markedLine: Locator;
  readonly result: Locator;
  readonly timeline: Locator;
  readonly details: Locator;

  constructor(private readonly page: Page) {
    this.editor = page.locator(".cm-content");
    this.markedLine = page.locator(".cm-marked-line");
    this.result = page.locator("#result");
    this.timeline = this.result.getByRole("application");
    this.details = this.result.locator(".wb-details");
  }

  static async open(page: Page, address: string): Promise<Bench> {
    await page.goto(address);
    const bench = new Bench(page);
    await expect(bench.editor).toBeVisible();
    return bench;
  }

  /** Selects everything and pastes over it. */
  async write(source: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, source);
  }

  /** Selects everything and copies it, as only the lines in sight are in the page. */
  async text(): Promise<string> {
    await this.editor.press("ControlOrMeta+a");
    return this.editor.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  async saved(): Promise<void> {
    await expect(this.page.locator("#draft-status")).toHaveText("Saved");
  }

  async run(status: string, button: "#run" | "#submit" = "#run"): Promise<void> {
    await this.page.locator(button).click();
    await this.verdict(status);
  }

  async verdict(status: string): Promise<void> {
    // The last report stays, inert, until the next one is there.
    const verdict = this.result.locator(".wb-panel > :not([inert]) .wb-verdict");
    await expect(verdict).toBeVisible(COMPILED);
    // An earlier attempt that has been chosen is still being fetched.
    await expect(verdict, await this.result.innerText()).toHaveAttribute("data-status", status);
  }

  /** Where a lane's first bar is drawn, found by its colour on the canvas. */
  async firstBar(lane: string): Promise<{ x: number; y: number }> {
    await this.timeline.scrollIntoViewIfNeeded();
    const found = await this.page.waitForFunction((kind) => {
      const canvas = document.querySelector<HTMLCanvasElement>("#result .wb-surface canvas");
      const bottom = document.querySelector(`#result [data-lane="${kind}"]`)?.getBoundingClientRect().bottom;
      if (!canvas || bottom === undefined) return undefined;
      const { left, top } = canvas.getBoundingClientRect();
      const y = bottom - 14;
      const pixels = canvas.getContext("2d")?.getImageData(0, (y - top) * devicePixelRatio, canvas.width, 1).data ?? [];
      const at = pixels.findIndex((alpha, index) => index % 4 === 3 && alpha === 255);
      return at > 0 ? { x: left + at / 4 / devicePixelRatio + 1, y } : undefined;
    }, lane);
    return (await found.jsonValue()) ?? { x: 0, y: 0 };
  }
}
