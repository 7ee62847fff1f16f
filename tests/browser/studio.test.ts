import { mkdirSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { signIn } from "./support/account";
import { expectAccessible } from "./support/audit";
import { ROOT } from "./support/site";
import { createCourse, editor, expectSaved, openFile, openTab, preview, publish, signUpAsInstructor, typeAtEnd } from "./support/studio";
import { expect, test } from "./support/test";

const LESSON = "lessons/first-copy/lesson.md";
const COMPILING = { timeout: 240_000 };

async function add(page: Page, what: string, typed: Record<string, string>, kind?: string): Promise<void> {
  await page.locator("#studio_add summary").click();
  await page.locator("#studio_add").getByRole("button", { name: what, exact: true }).click();
  const dialog = page.getByRole("dialog");
  for (const [name, value] of Object.entries(typed)) await dialog.locator(`[name=${name}]`).fill(value);
  if (kind) await dialog.getByLabel("Kind").selectOption(kind);
  const before = page.url();
  await dialog.getByRole("button", { name: "Add" }).click();
  await expect(dialog).toBeHidden();
  if (what !== "Hint") await page.waitForURL((url) => url.href !== before);
}

test("an instructor writes a course, is refused for a broken solution, publishes, and rolls back", async ({ page, site }) => {
  await signUpAsInstructor(page, site);
  await page.goto("/studio/new");
  await expectAccessible(page);
  await createCourse(page, "Moving Data!");
  await expect(page).toHaveURL(/\/studio\/courses\/moving-data\?/);

  await typeAtEnd(page, "- See [the next lesson](lesson:nowhere).");
  await expect(preview(page)).toContainText("See the next lesson");
  await expect(page.locator("#studio_faults")).toContainText(new RegExp(`${LESSON}:\\d+`));
  await expect(page.locator(".cm-lintRange-error")).toContainText("nowhere");
  await expectAccessible(page);
  await add(page, "Lesson", { title: "Nowhere" });
  await expect(page.locator("#studio_faults")).toHaveText("No faults in the files");

  // What the Add menu makes has to get through the real checks as it is.
  await add(page, "Question", { id: "rate" }, "predict");
  await add(page, "Exercise", { title: "Bring it back" }, "program");
  await add(page, "Hint", { title: "The direction" });
  await expect(preview(page)).toContainText("2 · The direction");
  await add(page, "Wrong solution", { id: "no-download" });
  await expectAccessible(page);

  await openFile(page, "exercises/double/solution.cu");
  await typeAtEnd(page, "oops");
  await publish(page, "Not published");
  await expectAccessible(page);
  await page.locator(".studio-progress").getByRole("link", { name: /double\/solution.cu:\d+/ }).click();
  await expect(page.locator(".cm-activeLine")).toHaveText("oops");
  for (let left = 4; left > 0; left--) await page.keyboard.press("Delete");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator("#studio_result")).toContainText("does what the course says", COMPILING);
  await expect(page.locator("#studio_result .wb-report")).toBeVisible();
  await expectAccessible(page);

  await publish(page, "Published as version 1", "Public");
  await openTab(page, "Edit");
  await typeAtEnd(page, "\n- A second thought.");
  await publish(page, /Published as version 2[^]*8 unchanged programs/);
  await page.goto("/courses/moving-data/first-copy");
  await expect(page.getByRole("main")).toContainText("A second thought.");

  await page.goto("/studio/courses/moving-data/history");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Version 1" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Roll back to this version" }).click();
  await expect(page.getByRole("heading", { name: /Version 3/ })).toContainText("Same as version 1");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).first().click();
  expect((await download).suggestedFilename()).toBe("moving-data-3.zip");
  await openTab(page, "Settings");
  await expectAccessible(page);
  await page.goto("/courses/moving-data/first-copy");
  await expect(page.getByRole("main")).not.toContainText("A second thought.");
});

test("two who edit one file see both texts, and lose neither", async ({ page, site, otherDevice, complaints }) => {
  complaints.allow(/409/);
  const email = await signUpAsInstructor(page, site);
  await createCourse(page, "Together");
  const other = await otherDevice.newPage();
  await other.goto(site.url);
  await signIn(other, email);
  await other.goto(page.url());
  await expectSaved(other);
  // Or the second might hear of the first's text before typing.
  await other.route(/\/together\?preview=/, () => undefined);

  await typeAtEnd(page, "- From the first.");
  await expect(preview(page)).toContainText("From the first.");
  await typeAtEnd(other, "- From the second.");
  const notices = other.locator("#studio_notices");
  await expect(notices.locator("mark")).toHaveText("- From the first.");
  await expect(editor(other)).toContainText("From the second.");
  await expectAccessible(other);
  await other.getByRole("button", { name: "Save mine" }).click();
  await expectSaved(other);
  await expect(notices.locator("pre")).toContainText("From the first.");

  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(editor(page)).toContainText("From the second.");
  await expect(page.locator("#studio_notices")).toContainText(/has changed this file[^]*From the first/);
});

test("text that is typed with no connection outlasts the page, and is saved later", async ({ page, site, context, complaints }) => {
  complaints.allow(/ERR_INTERNET_DISCONNECTED|ERR_FAILED/);
  await signUpAsInstructor(page, site);
  await createCourse(page, "Offline");
  // The server takes this one, but its answer is lost.
  const loseAnswer = { times: 1 };
  await page.route(/\/files\//, (route) => route.fetch().then(() => route.abort()), loseAnswer);
  await typeAtEnd(page, "- Unanswered.\n");
  await expect(page.locator("#studio_status")).toContainText("kept in this browser");
  await context.setOffline(true);
  await typeAtEnd(page, "- On the train.");
  const address = page.url();
  await page.close();

  await context.setOffline(false);
  const later = await context.newPage();
  await later.goto(address.replace(/\?.*/, "?file=course.toml"));
  await openFile(later, LESSON);
  await expect(preview(later)).toContainText(/Unanswered.\s*On the train./);
  await expectSaved(later);
});

test("a folder is uploaded, translated and previewed on a phone", async ({ page, site }, { outputDir }) => {
  await signUpAsInstructor(page, site);
  const folder = join(outputDir, "my course");
  cpSync(join(ROOT, "tests/courses/tiny"), folder, { recursive: true });
  mkdirSync(join(folder, ".git"));
  writeFileSync(join(folder, ".git/pack"), Buffer.alloc(40 << 20));
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/studio/new");
  await page.getByRole("radio", { name: /^An upload/ }).check();
  await page.getByLabel("Or a folder").setInputFiles(folder);
  await page.getByRole("button", { name: "Create the course" }).click();
  await expect(page.locator("#studio_faults")).toHaveText("No faults in the files");

  const pane = (name: string): Promise<void> => page.locator("#studio_panes").getByLabel(name).check();
  await pane("Files");
  await openFile(page, "lessons/copy/quiz.ja.toml");
  await pane("Preview");
  const question = preview(page).locator("#quiz-size");
  await question.getByLabel("要素").check();
  await question.getByRole("button").click();
  await expect(question).toContainText("要素の大きさは分かりません。");
  await page.getByLabel("Language of the preview").selectOption("en");
  await page.getByLabel("Show answers").check();
  await expect(question.locator(".notice.ok")).toBeVisible();
  await expectAccessible(page);

  await openFile(page, "pages/primer.md");
  await add(page, "Translation", { language: "de" });
  await page.getByRole("button", { name: "Mark as up to date" }).click();
  await expect(editor(page)).toContainText("<!-- source:");
  await page.locator("#studio_tools summary").click();
  await page.getByRole("button", { name: "Delete pages/primer.de.md" }).click();
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.locator("#studio_tree")).not.toContainText("primer.de.md");
  await page.goto("/studio?lang=ja");
  await expectAccessible(page);
});

test.describe("with no script", () => {
  test.use({ javaScriptEnabled: false });

  test("a file is edited in a form", async ({ page, site }) => {
    await signUpAsInstructor(page, site);
    await page.goto("/studio/new");
    await page.getByLabel("Title").fill("Plain");
    await page.getByLabel("Id", { exact: true }).fill("plain");
    await page.getByRole("button", { name: "Create the course" }).click();
    await page.locator('a[href$="glossary.md"]').click();
    await page.locator("textarea").fill("# Words\n\n## Device {#device}\n\nThe card.\n");
    await page.locator("noscript button").click();
    await expect(preview(page)).toContainText("The card.");
  });
});
