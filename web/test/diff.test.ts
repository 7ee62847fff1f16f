import { expect, test } from "@playwright/test";
import { diff, folded, isChanged } from "../src/compare/diff";
import { seeded } from "./random";

/** The length of the longest common subsequence, by its definition. */
function longest([a, ...before]: string[], [b, ...after]: string[]): number {
  if (a === undefined || b === undefined) return 0;
  return a === b ? 1 + longest(before, after) : Math.max(longest([a, ...before], after), longest(before, [b, ...after]));
}

test("a diff holds both texts whole, and keeps as many lines as can be kept", () => {
  const random = seeded(7);
  const text = (): string[] => Array.from({ length: random() * 8 }, () => "abc".charAt(random() * 3));
  for (let round = 0; round < 300; round++) {
    const texts = { before: text(), after: text() };
    const lines = diff(texts.before, texts.after);
    const side = (name: "before" | "after"): unknown => lines.filter((line) => line[name]).map((line) => [line[name], line.text]);
    expect([side("before"), side("after")]).toEqual(Object.values(texts).map((each) => each.map((line, index) => [index + 1, line])));
    expect(lines.filter((line) => !isChanged(line)).length).toBe(longest(texts.before, texts.after));
  }
});

test("texts too long to match line by line are still shown whole", () => {
  const text = (mark: string): string[] => ["same", ...Array.from({ length: 3000 }, (_, index) => mark + index), "same"];
  expect(diff(text("a"), text("b")).filter(isChanged).length).toBe(6000);
});

test("lines far from any change are counted, not listed", () => {
  const shown = folded(diff([..."abcdefg"], [..."abcXefg"]), 1);
  expect(shown.map((line) => (typeof line === "number" ? line : line.text))).toEqual([2, "c", "d", "X", "e", 2]);
});
