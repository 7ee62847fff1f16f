// Completes CUDA names.

import { type Completion, type CompletionContext, type CompletionResult, acceptCompletion, autocompletion, insertBracket, insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { known } from "../page/text";
import { locate } from "./cursor";
import { BUILT_INS, CALLS, CHOICES, type Callable, QUALIFIERS, TYPES, choicesFor } from "./names";

/** Fewer letters are the start of too many of the learner's own names. */
const MIN_LETTERS = 3;

/** After the values that fit the parameter come these, then other functions, then the rest. */
const COMMON = ["cudaMalloc", "cudaMemcpy", "cudaFree", "cudaDeviceSynchronize", "cudaGetLastError"];

/** Leaves the cursor between the brackets, where the parameters are then shown. */
function calling({ name, parameters }: Callable): Completion["apply"] {
  return (view: EditorView, completion: Completion, from: number, to: number): void => {
    const hasBrackets = view.state.sliceDoc(to, to + 1) === "(";
    const text = hasBrackets || parameters.length > 0 ? name : `${name}()`;
    view.dispatch({ ...insertCompletionText(view.state, text, from, to), annotations: pickedCompletion.of(completion) });
    // As if it were typed, so that typing the closing one steps over it.
    if (!hasBrackets && parameters.length > 0) view.dispatch(insertBracket(view.state, "(") ?? view.state.update(view.state.replaceSelection("(")));
  };
}

const OPTIONS: Completion[] = [
  ...[...CALLS.values()].map((call) => ({ label: call.name, detail: `(${call.parameters.map(({ name }) => name).join(", ")})`, apply: calling(call) })),
  ...[...QUALIFIERS, ...BUILT_INS, ...TYPES, ...Object.values(CHOICES).flat()].map((label) => ({ label })),
];

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w+/);
  const typed = word?.text ?? "";
  const isStart = typed.length >= MIN_LETTERS && (typed.startsWith("cuda") || OPTIONS.some(({ label }) => label.startsWith(typed)));
  if (!context.explicit && !isStart) return null;
  const { inCode, argument } = locate(context.state.sliceDoc(0, context.pos));
  if (!inCode) return null;
  const parameter = argument?.call.parameters[argument.index];
  const fitting = argument && parameter ? choicesFor(argument.call, parameter) : [];
  const options = OPTIONS.map((option) => {
    const rank = fitting.indexOf(option.label);
    return { ...option, info: known(`cuda-${option.label}`), boost: rank >= 0 ? 99 - rank : COMMON.includes(option.label) ? 2 : Number(CALLS.has(option.label)) };
  });
  return { from: word?.from ?? context.pos, options, validFor: /^\w+$/ };
}

/** Nothing is selected until an arrow key or a tap does it, so Enter and Tab stay what they were. */
export const completion = [
  autocompletion({ override: [complete], icons: false, selectOnOpen: false, interactionDelay: 0 }),
  Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
];
