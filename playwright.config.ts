import { defineConfig } from "@playwright/test";

export default defineConfig({
  // One at a time, as they share a server whose compiler wants every core.
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Bounds for a machine that is stuck, not measures of speed.
  timeout: 600_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1366, height: 860 }, locale: "en-GB", reducedMotion: "reduce", actionTimeout: 60_000, screenshot: "only-on-failure" },
  projects: [
    { name: "unit", testDir: "web/test", use: { screenshot: "off" } },
    { name: "browser", testDir: "tests/browser" },
    { name: "screenshots", testDir: "tests/browser", testMatch: "screenshots.ts" },
    { name: "icons", testDir: "tests/browser", testMatch: "icons.ts" },
  ],
});
