// Where the cursor is in the code: in a comment or a string, or at which argument of which call.

import { CALLS, type Callable, LAUNCH } from "./names";

export interface Argument {
  call: Callable;
  /** From 0. It may lie past the last parameter. */
  index: number;
}

interface Bracket {
  opener: string;
  call?: Callable;
  index: number;
}

const TOKEN = new RegExp(
  [
    // Comments and literals. Each may be cut short by the cursor.
    String.raw`(?<open>(?:\/\/.*|"(?:\\.|[^"\\\n])*\\?|\/\*(?:(?!\*\/)[^])*)$)`,
    String.raw`\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,4}'`,
    // A name, with any template arguments, whose commas are not the call's.
    String.raw`(?<name>\w+)(?:<[\w\s,:*]{1,80}>(?=\s*[({]))?(?<called>\s*\()?`,
    String.raw`<<<|>>>|[()[\]{},;]`,
  ].join("|"),
  "g",
);

const OPENERS = new Map(Object.entries({ ")": "(", "]": "[", "}": "{", ">>>": "<<<" }));

/** `before` is all the text up to the cursor. The argument is that of the innermost CUDA call. */
export function locate(before: string): { inCode: boolean; argument?: Argument } {
  const open: Bracket[] = [];
  const innermost = (opener: string): number => open.findLastIndex((bracket) => bracket.opener === opener);
  for (const { 0: token, groups = {} } of before.matchAll(TOKEN)) {
    const [last, opener] = [open.at(-1), OPENERS.get(token)];
    if (groups.open) return { inCode: false };
    if (groups.called) open.push({ opener: "(", call: CALLS.get(groups.name ?? ""), index: 0 });
    else if (token === "<<<") open.push({ opener: token, call: LAUNCH, index: 0 });
    else if (token === "(" || token === "[" || token === "{") open.push({ opener: token, index: 0 });
    else if (token === "," && last) last.index++;
    // A call that was left unfinished ends with its statement.
    else if (token === ";") open.length = innermost("{") + 1;
    else if (opener && innermost(opener) >= 0) open.length = innermost(opener);
  }
  const found = open.findLast(({ call }) => call);
  return { inCode: true, argument: found?.call && { call: found.call, index: found.index } };
}
