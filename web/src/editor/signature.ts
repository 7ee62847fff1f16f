// Shows the parameters of the call that the cursor is in, with the current one marked.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Panel, type TooltipView, type ViewUpdate, keymap, showPanel, showTooltip } from "@codemirror/view";
import { type Child, fill, h } from "../page/dom";
import { known, t } from "../page/text";
import { type Argument, locate } from "./cursor";
import { LAUNCH, messagesFor } from "./names";

/** Hidden until the editor has the focus, and after Escape until the next edit. */
const setHidden = StateEffect.define<boolean>();

function argumentAt({ selection: { main }, doc }: EditorState): Argument | undefined {
  return main.empty ? locate(doc.sliceString(0, main.head)).argument : undefined;
}

const current = StateField.define<{ hidden: boolean; argument?: Argument }>({
  create: () => ({ hidden: true }),
  update(value, transaction) {
    const told = transaction.effects.findLast((effect) => effect.is(setHidden));
    const hidden = told?.is(setHidden) ? told.value : value.hidden && !transaction.isUserEvent("input");
    if (hidden === value.hidden && !transaction.docChanged && !transaction.selection) return value;
    return { hidden, argument: hidden ? undefined : argumentAt(transaction.state) };
  },
});

function content({ call, index }: Argument): Child[] {
  const parameters = call.parameters.flatMap(({ type, name, otherwise }, at) => [
    at > 0 && ", ",
    h(at === index ? "mark" : "span", {}, `${type} ${name}${otherwise ? ` = ${otherwise}` : ""}`),
  ]);
  const [start, end] = call === LAUNCH ? ["<<<", ">>>"] : [`${call.name}(`, ")"];
  const parameter = call.parameters[index];
  const meaning = parameter && messagesFor(call, parameter).map(known).find(Boolean);
  return [
    h("code", {}, start, ...parameters, end),
    // Only this line is read out, as it is all that changes from one argument to the next.
    h("p", { "aria-live": "polite" }, parameter && h("b", {}, `${parameter.name} `), meaning),
    h("p", { class: "cm-signature-summary" }, known(`cuda-${call.name}`)),
  ];
}

function box(view: EditorView): Panel & TooltipView {
  const dom = h("div", { class: "cm-signature", role: "group", "aria-label": t("wb-editor-parameters") });
  let shown: Argument | undefined;
  const update = ({ state }: Pick<ViewUpdate, "state">): void => {
    const { argument } = state.field(current);
    if (argument && (argument.call !== shown?.call || argument.index !== shown.index)) fill(dom, ...content(argument));
    shown = argument;
  };
  update(view);
  return { dom, update };
}

function hide(view: EditorView): boolean {
  view.dispatch({ effects: setHidden.of(true) });
  // Escape has other work too.
  return false;
}

/** Under the code, where it covers nothing; but at the cursor where a keyboard would cover it there. */
export function signatures(): Extension {
  const place = matchMedia("(pointer: coarse)").matches
    ? showTooltip.compute([current], (state) => (state.field(current).argument ? { pos: state.selection.main.head, above: true, create: box } : null))
    : showPanel.from(current, ({ argument }) => (argument ? box : null));
  return [current, place, EditorView.focusChangeEffect.of((_, focusing) => setHidden.of(!focusing)), keymap.of([{ key: "Escape", run: hide }])];
}
