import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { locate } from "../src/editor/cursor";
import { BUILT_INS, CALLS, LAUNCH, messagesFor } from "../src/editor/names";
import { seeded } from "./random";

const PLACES = {
  "cudaMemcpy(": "cudaMemcpy 0",
  "CHECK(cudaMemcpy (d,\n  h, n * sizeof(": "cudaMemcpy 2",
  "cudaMemcpy(d, h + f(1, 2), a[3], ": "cudaMemcpy 3",
  "cudaMemcpy(at<float, 4>(d), /* a, b) */ ',', \"x,\\\")\", ": "cudaMemcpy 3",
  "cudaMemcpy(d, // to, from\n": "cudaMemcpy 1",
  "cudaMemset(d, i < n, m > ": "cudaMemset 2",
  "cudaMemset(d, 0, 1'000'000, ": "cudaMemset 3",
  "cudaGetErrorString(cudaMalloc(&p, ": "cudaMalloc 1",
  "scale<float><<<dim3(2, 2), dim3{8, 8}, ": "launch 2",
  "scale<<<1, 32>>>(a, ": "code",
  "std::vector<std::vector<std::vector<int>>> v; cudaFree(": "cudaFree 0",
  "cudaFree(p); ": "code",
  "{ cudaMemcpy(d, h;\n int x = ": "code",
  "mycudaFree(": "code",
  "// cudaFree(": "text",
  "cudaFree(/* ": "text",
  'printf("cudaFree(': "text",
};

test("the cursor's argument is counted past brackets, templates, strings and comments", () => {
  const place = (before: string): string => {
    const { inCode, argument } = locate(before);
    return argument ? `${argument.call.name} ${argument.index}` : inCode ? "code" : "text";
  };
  expect(Object.fromEntries(Object.keys(PLACES).map((before) => [before, place(before)]))).toEqual(PLACES);
});

test("whatever lies in an earlier function has no bearing", () => {
  const random = seeded(3);
  const pieces = ["(", ")", "[", "]", ",", ";", "<<<", ">>>", "cudaFree(", "x", "<", ">", '"', "'", "//", "\\", "/* ( */"];
  for (let round = 0; round < 500; round++) {
    const junk = Array.from({ length: 12 }, () => pieces[Math.floor(random() * pieces.length)]).join(" ");
    expect(locate(`void f() { ${junk} \n}\nvoid g() { cudaMalloc(&p, `).argument, junk).toMatchObject({ call: { name: "cudaMalloc" }, index: 1 });
  }
});

test("every function, parameter and built-in variable is described, and nothing else is", () => {
  const ids = readFileSync(join(import.meta.dirname, "../../locales/en/cuda.ftl"), "utf8").match(/^cuda-[\w-]+/gm) ?? [];
  const known = new Set<string>(ids);
  const calls = [...CALLS.values(), LAUNCH];
  const parameters = calls.flatMap((call) => call.parameters.map((each) => messagesFor(call, each).find((id) => known.has(id)) ?? `${call.name} ${each.name}`));
  expect(new Set([...parameters, ...[...calls.map(({ name }) => name), ...BUILT_INS].map((name) => `cuda-${name}`)])).toEqual(known);
});
