// An author's steps in the studio.

import type { Locator, Page } from "@playwright/test";
import { signUp } from "./account";
import type { Site } from "./site";
import { expect } from "./test";

/** Gives the new account's address. */
export async function signUpAsInstructor(page: Page, site: Site): Promise<string> {
  await page.goto(`${site.url}/sign-up`);
  const email = await signUp(page);
  site.command("admin", "token", email, "--role", "instructor");
  return email;
}

export function editor(page: Page): Locator {
  return page.locator("#studio_editor .cm-content");
}

export function preview(page: Page): Locator {
  return page.locator("#studio_preview");
}

export async function expectSaved(page: Page): Promise<void> {
  await expect(page.locator("#studio_status")).toHaveText("Saved");
}

/** From the template, whose lesson is `first-copy` and whose exercise is `double`. Leaves the editor open. */
export async function createCourse(page: Page, title: string): Promise<void> {
  await page.goto("/studio");
  await page.getByRole("link", { name: "New course" }).click();
  await page.getByLabel("Title").fill(title);
  await page.getByRole("button", { name: "Create the course" }).click();
  await expectSaved(page);
}

export async function openFile(page: Page, path: string): Promise<void> {
  await page.locator(`#studio_tree a[data-key="${path}"]`).click();
  await expect(editor(page)).toHaveAttribute("aria-label", path);
}

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation", { name: "This course" }).getByRole("link", { name }).click();
}

/** Waits for every program to have run. `access` is asked for the first time only. */
export async function publish(page: Page, outcome: string | RegExp, access?: "Public" | "Readable" | "Private"): Promise<void> {
  await openTab(page, "Publish");
  if (access) await page.getByRole("radio", { name: new RegExp(`^${access}`) }).check();
  await page.getByRole("button", { name: "Check and publish" }).click();
  await page.waitForURL(/publication=/);
  await expect(page.locator(".studio-progress:not([data-progress])")).toContainText(outcome, { timeout: 480_000 });
}
