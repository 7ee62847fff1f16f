import type { Page } from "@playwright/test";
import { BUILT_INS, CHOICES, type Callable, DEVICE_CALLS, RUNTIME_CALLS, TYPES } from "../../web/src/editor/names";
import { expectAccessible } from "./support/audit";
import { Bench, COMPILED } from "./support/bench";
import { expect, test } from "./support/test";

/** An empty editor that compiles nothing. */
async function blank(page: Page, query = ""): Promise<Bench> {
  await page.route("**/api/v1/checks*", () => undefined);
  const bench = await Bench.open(page, `/playground${query}`);
  await bench.editor.click();
  await bench.editor.press("ControlOrMeta+a");
  await bench.editor.press("Delete");
  return bench;
}

async function chooseFirst(page: Page): Promise<void> {
  await expect(page.getByRole("listbox")).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("option", { selected: true })).toBeVisible();
}

test("the compiler agrees with every signature and name that the editor offers", async ({ request }) => {
  const check = ({ name, returns, parameters }: Callable): string => {
    const declared = parameters.map(({ type, name, otherwise }) => `${type} ${name}${otherwise ? ` = ${otherwise}` : ""}`);
    const required = parameters.filter(({ otherwise }) => !otherwise).map((each) => each.name);
    const pointer = `${returns} (*)(${parameters.map(({ type }) => type).join(", ")})`;
    return `void check_${name}(${declared.join(", ")}) { (void)static_cast<${pointer}>(${name}); ${name}(${required.join(", ")}); }`;
  };
  const source = [
    "using T = int;",
    ...RUNTIME_CALLS.map(check),
    ...DEVICE_CALLS.map((call) => `__device__ ${check(call)}`),
    `__device__ void built_in() { ${BUILT_INS.map((name) => `(void)${name};`).join(" ")} }`,
    ...TYPES.map((type) => `${type}* a_${type};`),
    ...Object.values(CHOICES).flatMap((names) => names.map((name) => `auto a_${name} = ${name};`)),
    "int main() {}",
  ].join("\n");
  const { id } = (await (await request.post("/api/v1/checks", { data: { source } })).json()) as { id: string };
  const events = await (await request.get(`/api/v1/runs/${id}/events`, COMPILED)).text();
  expect(events.trim().split("\n").at(-1)).toContain('"status":"ran"');
});

test("a call is completed, and its parameters follow the cursor", async ({ page }) => {
  const bench = await blank(page);
  const help = page.getByRole("group", { name: "Parameters" });
  await page.keyboard.type("cudaMemcpyAs");
  await chooseFirst(page);
  await page.keyboard.press("Enter");
  await expect(help.locator("mark")).toHaveText("void* dst");
  await page.keyboard.type("d, h, n * sizeof(");
  await expect(help.locator("mark")).toHaveText("size_t count");
  await expect(help).toContainText("In bytes, not elements");
  await expectAccessible(page);
  await page.keyboard.type("int), cuda");
  await chooseFirst(page);
  await page.keyboard.press("Tab");
  await page.keyboard.type(");");
  await expect(bench.editor).toHaveText("cudaMemcpyAsync(d, h, n * sizeof(int), cudaMemcpyHostToDevice);");
  await expect(help).toBeHidden();
});

test("Enter and Tab keep their meaning until a completion is chosen, and comments get none", async ({ page }) => {
  const bench = await blank(page);
  for (const [word, key] of [["block", "Enter"], ["thread", "Tab"]] as const) {
    await page.keyboard.type(word);
    await expect(page.getByRole("listbox")).toContainText(`${word}Idx`);
    await page.keyboard.press(key);
  }
  await page.keyboard.type(" // cudaMal");
  await page.keyboard.press("Control+Space");
  await bench.saved();
  await expect(page.getByRole("listbox")).toBeHidden();
  expect(await bench.text()).toBe("block\n    thread // cudaMal");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a tap completes, and the parameters are explained in Japanese within the screen", async ({ page }) => {
    const bench = await blank(page, "?lang=ja");
    await page.keyboard.type("\n\n\n\n\ncudaMemcpy2");
    await page.getByRole("option", { name: /cudaMemcpy2DAsync/ }).tap();
    await page.keyboard.type("d, ");
    await expect(bench.editor).toContainText("cudaMemcpy2DAsync(d, )");
    const help = page.getByRole("group", { name: "引数" });
    await expect(help).toContainText("コピー先での、行の先頭どうしの間隔");
    await expect(help).toBeInViewport({ ratio: 1 });
  });
});
