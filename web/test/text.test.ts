import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";

const root = join(import.meta.dirname, "../..");

/** Each message's id, with the arguments that it takes. */
function messages(language: string): Map<string, string[]> {
  const folder = join(root, "locales", language);
  const text = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8")).join("");
  return new Map([...text.matchAll(/^((?:wb|lab)-[\w-]+) = (.*)/gm)].map(([, id = "", words = ""]) => [id, [...new Set(words.match(/\$\w+/g))].sort()]));
}

test("every message that a script names exists", () => {
  const files = readdirSync(join(root, "web/src"), { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const named = files.flatMap((file) => readFileSync(join(root, "web/src", file), "utf8").match(/(?<=\bt\(")(wb|lab)-[\w-]+/g) ?? []);
  const english = messages("en");
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((id) => !english.has(id))).toEqual([]);
});

test("a translation takes the same arguments as its original", () => {
  expect(messages("ja")).toEqual(messages("en"));
});
