// Draws the app's icons from the favicon. Not a test: `npm run icons` runs it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support/site";
import { test } from "./support/test";

const folder = join(ROOT, "static/icons");
const icon = readFileSync(join(folder, "favicon.svg"), "utf8");
// A launcher may cut away all but a circle of 80% of the width, and wants no transparent corner.
const maskable = icon.replace('viewBox="0 0 32 32"', 'viewBox="-5 -5 42 42"').replace('width="32" height="32" rx="7"', 'x="-5" y="-5" width="42" height="42"');

test("icons", async ({ page }) => {
  for (const [name, svg] of Object.entries({ icon, maskable })) {
    for (const size of [192, 512]) {
      await page.setViewportSize({ width: size, height: size });
      await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
      await page.screenshot({ path: join(folder, `${name}-${size}.png`), omitBackground: true });
    }
  }
});
