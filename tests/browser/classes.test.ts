import type { Page } from "@playwright/test";
import { signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { Bench, COURSE, EXERCISE, LESSON, SOLUTION } from "./support/bench";
import { expect, test } from "./support/test";

test.use({ timezoneId: "Europe/Lisbon" });

/** 氏名 and 山田 in Shift_JIS, as Excel saves them in Japan. */
const ROSTER = Buffer.from("\x8e\x81\x96\xbc,Email,ID\r\n\x8e\x52\x93\x63,one@example.org,0042\r\nTwo,two@,0043\r\n", "latin1");

async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation", { name: "This class" }).getByRole("link", { name }).click();
  await expect(page.locator("[aria-current=page]")).toHaveText(name);
}

test("an instructor sets up a class, and a learner from its roster works under its rules", async ({ page, site, otherDevice, complaints }) => {
  complaints.allow(/status of 40[03]/);
  const learner = await otherDevice.newPage();

  await test.step("the class is made in the browser's time zone", async () => {
    await page.goto("/sign-up");
    site.command("admin", "token", await signUp(page), "--role", "instructor");
    await page.goto("/classes");
    await page.getByRole("link", { name: "New class" }).click();
    await expect(page.getByLabel("Time zone")).toHaveValue("Europe/Lisbon");
    await page.getByLabel("Course").selectOption("data-transfer");
    await page.getByLabel("Name of the class").fill("GPU programming, autumn");
    await page.getByLabel("Grade on a GPU only").uncheck();
    await expectAccessible(page);
    await press(page, "Create the class");
    await expect(page.getByRole("heading", { name: "To get started" })).toBeVisible();
  });

  await test.step("lessons get dates, and the class gets rules", async () => {
    await openTab(page, "Assignments");
    const rows = page.getByRole("group").filter({ has: page.getByRole("checkbox") });
    await rows.first().getByLabel("Due", { exact: true }).fill("2024-03-31T01:30");
    await expect(rows.first().getByRole("checkbox")).toBeChecked();
    await rows.nth(1).getByLabel("Release", { exact: true }).fill("2099-01-15T09:00");
    await press(page, "Save");
    await expect(rows.first()).toContainText("the clocks go forward");
    await expectAccessible(page);
    await rows.first().getByLabel("Due", { exact: true }).fill("2098-07-01T23:59");
    await press(page, "Save");
    await expect(page.getByRole("status")).toHaveText("Saved.");

    await openTab(page, "Settings");
    await page.getByLabel("Submissions for each exercise").fill("1");
    await page.getByLabel("Attempts for each quiz question").fill("1");
    await page.getByLabel("Hide solutions").check();
    await press(page, "Save");
    await expect(page.getByRole("status")).toHaveText("Saved.");
    await expectAccessible(page);
  });

  await test.step("a roster in Shift_JIS becomes a personal link, by which a learner joins", async () => {
    await openTab(page, "People");
    await page.getByRole("link", { name: "Invite people" }).click();
    await press(page, "Make a link");
    await expect(page.locator("#link")).toContainText("/join/");
    for (const encoding of ["UTF-8", "Shift_JIS"]) {
      await page.getByLabel("CSV file").setInputFiles({ name: "roster.csv", mimeType: "text/csv", buffer: ROSTER });
      await page.getByLabel("encoding").selectOption(encoding);
      await press(page, "Preview");
      if (encoding === "UTF-8") await expect(page.getByRole("alert")).toContainText("not UTF-8");
    }
    await expect(page.locator("#skipped")).toContainText("Line 3: “two@” is not an address");
    await expectAccessible(page);
    await press(page, "Invite one learner");
    await page.getByText("Personal link", { exact: true }).click();
    await expectAccessible(page);

    await learner.goto(await page.locator("#invited code").innerText());
    await learner.getByRole("link", { name: "Create an account" }).click();
    await signUp(learner);
    await expect(learner.getByRole("main")).toContainText("Staff see your name");
    await expectAccessible(learner);
    await press(learner, "Join the class");
    await expect(learner.getByRole("main")).toContainText("Due Tue 1 Jul 2098, 23:59 (UTC+1)");
    await expectAccessible(learner);
  });

  await test.step("the learner meets the limits, and no solution", async () => {
    for (const address of ["/", COURSE]) {
      await learner.goto(site.url + address);
      await expectAccessible(learner);
    }
    await learner.goto(site.url + LESSON);
    const question = learner.locator("[data-question]").filter({ has: learner.getByRole("radio") }).first();
    await expect(question).toContainText("One attempt left");
    await question.getByRole("radio").first().check();
    await question.getByRole("button").click();
    await expect(question).toContainText("Explanations appear after your due date.");
    await expect(question.getByRole("button")).toHaveCount(0);
    await expectAccessible(learner);

    const bench = await Bench.open(learner, site.url + EXERCISE);
    await expect(learner.locator("#attempts-left")).toHaveText("Submissions left: 1");
    await expect(learner.getByRole("button", { name: "Give up" })).toHaveCount(0);
    await bench.write(SOLUTION);
    await bench.run("passed", "#submit");
    await expect(learner.locator("#terms")).toContainText("no submissions left");
    await expect(learner.locator("#solution")).toBeHidden();
    await expectAccessible(learner);
    await learner.locator("#submit").click();
    await expect(bench.result).toContainText("used all the attempts");
  });

  await test.step("the instructor gives an extension, and views the class as a learner", async () => {
    await openTab(page, "People");
    await expectAccessible(page);
    await page.getByRole("link", { name: "山田", exact: true }).click();
    await expectAccessible(page);
    await page.getByRole("link", { name: "Give an extension" }).click();
    await page.getByLabel("New due date").fill("2098-07-08T23:59");
    await press(page, "Extend");
    await expect(page.getByRole("listitem").filter({ hasText: "山田" })).toContainText("8 Jul 2098");
    await expectAccessible(page);

    await openTab(page, "Overview");
    await expectAccessible(page);
    await press(page, "View as a learner");
    await expect(page.getByRole("main")).toContainText("Not open yet");
    await expectAccessible(page);
    await press(page, "Back to the staff view");
    await openTab(page, "Log");
    await expect(page.getByRole("main")).toContainText("Extended host-to-device to 2098-07-08 23:59 +01:00");
  });
});
