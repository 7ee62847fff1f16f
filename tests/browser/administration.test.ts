import { readFileSync } from "node:fs";
import { signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { Site } from "./support/site";
import { expect, test } from "./support/test";

test("an account's life on an invite-only site, from its invitation to its deletion", async ({ page, otherDevice, complaints }) => {
  complaints.allow(/40[03]/);
  const site = await Site.create();
  const guest = await otherDevice.newPage();
  const tab = (name: string): Promise<void> => page.getByRole("navigation", { name: "Administration" }).getByRole("link", { name }).click();
  try {
    await site.start("--no-worker");
    await page.goto(site.setupLink);
    const admin = await signUp(page, "Create the administrator");
    await page.goto(`${site.url}/admin`);
    await tab("Sign-up");
    await page.getByRole("button", { name: "Make it invite-only" }).click();
    await page.getByLabel("Role").selectOption("Instructor");
    await page.getByRole("button", { name: "Make an invitation" }).click();
    const invitation = await page.locator(".secret").innerText();
    await expectAccessible(page);

    await guest.goto(`${site.url}/sign-up`);
    await expect(guest.getByRole("main")).toContainText("Sign-up is closed");
    await guest.goto(invitation);
    await expectAccessible(guest);
    const email = await signUp(guest);

    await tab("Workers");
    await page.getByRole("main").getByRole("textbox").fill("lab machine");
    await page.getByRole("main").getByRole("textbox").press("Enter");
    await expect(page.locator(".secret")).toContainText("academy worker --url");
    await expectAccessible(page);

    await tab("People");
    await page.getByLabel("Show").selectOption("Instructor");
    await page.getByRole("button", { name: "Search" }).click();
    await expect(page.getByRole("row")).toHaveCount(2);
    await expectAccessible(page);
    await page.getByRole("row", { name: email }).getByRole("link").click();
    await page.getByRole("button", { name: "Disable this account" }).click();
    await expect(page.getByRole("button", { name: "Enable this account" })).toBeVisible();
    await guest.goto(`${site.url}/account`);
    await expect(guest).toHaveURL(/sign-in/);
    await page.getByRole("button", { name: "Enable this account" }).click();
    await page.getByRole("button", { name: "Make a reset link" }).click();
    await expect(page.locator(".secret")).toContainText("/reset-password");
    await expectAccessible(page);

    await guest.goto(site.command("admin", "reset-link", email).trim());
    await expectAccessible(guest);
    await guest.getByLabel("New password").fill("chosen afresh");
    await guest.getByRole("button", { name: "Save and sign in" }).click();
    site.command("admin", "role", email, "learner");
    expect(() => site.command("admin", "token", admin, "--role", "learner")).toThrow(/only administrator/);
    await page.getByRole("link", { name: "In the audit log" }).click();
    await expect(page.locator(".log > li").first()).toContainText(/from instructor to learner[^]*Command line/);
    await expect(page.locator(".log > li")).toHaveCount(7);
    await expectAccessible(page);

    await guest.goto(`${site.url}/account/delete`);
    await expectAccessible(guest);
    const download = guest.waitForEvent("download");
    await guest.getByRole("link", { name: "Download my data first" }).click();
    expect(JSON.parse(readFileSync(await (await download).path(), "utf8"))).toMatchObject({ account: [{ email, role: "learner" }] });
    await guest.getByLabel("Current password").fill("chosen afresh");
    await guest.getByRole("button", { name: "Delete my account for good" }).click();
    await expect(guest.getByRole("status")).toContainText("have been deleted");
    await page.reload();
    await expect(page.getByText("No entry matches")).toBeVisible();
  } finally {
    await Promise.all([page.close(), guest.close()]);
    await site.remove();
  }
});
