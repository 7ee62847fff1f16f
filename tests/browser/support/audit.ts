// What must hold of every page, in whatever state a test has brought it to.

import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect } from "./test";

const WIDE = { width: 1366, height: 860 };
const PHONE = { width: 390, height: 844 };

async function violations(page: Page): Promise<string[]> {
  const results = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }));
  return results.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`));
}

/** axe finds nothing, of any impact, in either theme; and a phone needs no sideways scrolling. */
export async function expectAccessible(page: Page): Promise<void> {
  // Through the debugger, which the content security policy does not govern.
  await page.evaluate(axe.source);
  const looks = [["dark", PHONE], ["light", WIDE]] as const;
  for (const [colorScheme, size] of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    // Scripts hear of a new width with the next frame.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const where = `${page.url()}, ${colorScheme}, ${size.width} px`;
    expect.soft(await violations(page), where).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBeLessThanOrEqual(size.width);
  }
}
