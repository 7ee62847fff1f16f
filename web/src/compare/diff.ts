// Which lines two texts share, by their longest common subsequence.

export interface DiffLine {
  text: string;
  /** Its number in each text, if it is there. */
  before?: number;
  after?: number;
}

/** Beyond this the table would stall a phone, and the changed stretch is shown as replaced whole. */
const MAX_CELLS = 4_000_000;

export function diff(before: string[], after: string[]): DiffLine[] {
  let start = 0;
  let [endBefore, endAfter] = [before.length, after.length];
  while (start < endBefore && start < endAfter && before[start] === after[start]) start++;
  while (start < endBefore && start < endAfter && before[endBefore - 1] === after[endAfter - 1]) [endBefore, endAfter] = [endBefore - 1, endAfter - 1];

  const width = endAfter - start + 1;
  const cells = (endBefore - start + 1) * width;
  const table = new Uint16Array(cells <= MAX_CELLS ? cells : 0);
  /** How many lines the changed stretches share from there on. */
  const shared = (i: number, j: number): number => table[(i - start) * width + j - start] ?? 0;
  for (let i = endBefore - 1; i >= start && table.length > 0; i--) {
    for (let j = endAfter - 1; j >= start; j--) {
      table[(i - start) * width + j - start] = before[i] === after[j] ? shared(i + 1, j + 1) + 1 : Math.max(shared(i + 1, j), shared(i, j + 1));
    }
  }

  const lines: DiffLine[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length; ) {
    const [hasBefore, hasAfter] = [i < endBefore, j < endAfter];
    if (hasBefore === hasAfter && before[i] === after[j]) lines.push({ text: before[i] ?? "", before: ++i, after: ++j });
    else if (hasBefore && (!hasAfter || shared(i + 1, j) >= shared(i, j + 1))) lines.push({ text: before[i] ?? "", before: ++i });
    else lines.push({ text: after[j] ?? "", after: ++j });
  }
  return lines;
}

export function isChanged({ before, after }: DiffLine): boolean {
  return before === undefined || after === undefined;
}

/** The changes with `context` lines around each. A number stands for so many lines left out. */
export function folded(lines: DiffLine[], context: number): (DiffLine | number)[] {
  const shown: (DiffLine | number)[] = [];
  lines.forEach((line, index) => {
    const last = shown.at(-1);
    if (lines.slice(Math.max(0, index - context), index + context + 1).some(isChanged)) shown.push(line);
    else if (typeof last === "number") shown[shown.length - 1] = last + 1;
    else shown.push(1);
  });
  return shown;
}
