import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { signUp } from "./support/account";
import { expectAccessible } from "./support/audit";
import { Bench, COMPILED } from "./support/bench";
import { ROOT } from "./support/site";
import { createCourse, publish, signUpAsInstructor } from "./support/studio";
import { expect, test } from "./support/test";

async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("main").getByRole("button", { name, exact: true }).click();
}

async function follow(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("main").getByRole("link", { name }).first().click();
}

/** The header's and the one learner's cells. */
async function exported(page: Page): Promise<string[][]> {
  await follow(page, "Grades");
  await page.getByText("Export", { exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  const lines = readFileSync(await download.path(), "utf8").trimEnd().split("\r\n");
  return lines.map((line) => line.split(","));
}

test("a new course is published and taught, and a learner's submission becomes an exported grade", async ({ page, site, otherDevice }) => {
  const learner = await otherDevice.newPage();
  let email = "";

  await test.step("an instructor writes and publishes a private course", async () => {
    await signUpAsInstructor(page, site);
    await createCourse(page, "One term");
    await publish(page, "Published as version 1", "Private");
  });

  await test.step("a class of it gets an assignment and a link, by which a learner joins", async () => {
    await page.goto("/classes/new");
    await page.getByLabel("Course").selectOption("one-term");
    await page.getByLabel("Name of the class").fill("春学期");
    await page.getByLabel("Grade on a GPU only").uncheck();
    await press(page, "Create the class");
    await follow(page, "Assignments");
    await page.getByLabel("Due", { exact: true }).fill("2098-07-01T23:59");
    await press(page, "Save");
    await follow(page, "People");
    await follow(page, "Invite people");
    await press(page, "Make a link");

    await learner.goto(await page.locator("#link code").innerText());
    await follow(learner, "Create an account");
    email = await signUp(learner);
    await press(learner, "Join the class");
    await learner.goto(`${site.url}/account`);
    await learner.getByLabel("Name", { exact: true }).first().fill("髙橋 さくら");
    await learner.getByLabel("Name", { exact: true }).first().press("Enter");
    await expect(learner.getByRole("banner")).toContainText("髙橋 さくら");
  });

  await test.step("the learner fails, and then passes", async () => {
    const bench = await Bench.open(learner, `${site.url}/courses/one-term/exercises/double`);
    await bench.run("failed", "#submit");
    await bench.write(readFileSync(join(ROOT, "crates/course/template/exercises/double/solution.cu"), "utf8"));
    await learner.locator("#submit").click();
    await expect(bench.result.locator(".wb-verdict[data-status=passed]")).toBeVisible(COMPILED);
  });

  await test.step("the grade is exported", async () => {
    const [header, row, ...others] = await exported(page);
    expect(header?.slice(0, 3)).toEqual(["\ufeffStudent ID", "Name", "Email"]);
    expect(row?.slice(0, 5)).toEqual(["", "髙橋 さくら", email, "10", "10"]);
    expect(others).toEqual([]);
  });

  await test.step("an override and a comment reach the learner, and the export", async () => {
    await follow(page, "髙橋 さくら");
    await page.locator(".sheet a[href$='/double']").click();
    await expect(page.getByRole("heading", { name: "Attempt 2" })).toBeVisible();
    await expect(page.locator("#attempt").getByRole("application")).toBeVisible();
    await page.getByLabel("Comment to the learner").fill("Check each call's result.");
    await press(page, "Send comment");
    await page.getByText("Override the score").click();
    await page.getByLabel(/^Points/).fill("9.5");
    await page.getByLabel(/^Reason/).fill("Unchecked calls");
    await press(page, "Set score");
    expect((await exported(page))[1]?.[3]).toBe("9.5");

    await learner.goto(site.url);
    await follow(learner, "You have a new comment");
    await expect(learner.getByRole("main")).toContainText(/Check each call's result[^]*Reason: Unchecked calls/);
    await expect(learner.locator("#total")).toContainText("9.5");
    await expectAccessible(learner);
    await learner.locator(".comments a").click();
    await expectAccessible(learner);
  });
});
