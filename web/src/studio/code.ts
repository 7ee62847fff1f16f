// The text editor. Each file keeps its own cursor and history while another is open.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Line, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { PHRASES } from "../editor/editor";
import { markedLine, setMark } from "../editor/marked-line";
import { theme } from "../editor/theme";
import { t } from "../page/text";
import type { Fault } from "./api";
import { languageFor } from "./languages";

export class Code {
  private readonly view: EditorView;
  private readonly states = new Map<string, EditorState>();
  private path: string | undefined;

  constructor(
    host: HTMLElement,
    private readonly typed: (text: string) => void,
    private readonly moved: () => void,
  ) {
    // Only in a shadow root does CodeMirror style itself in a way that the content security policy allows.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root });
    // Whoever tabs in can tab straight on.
    host.addEventListener("focusin", () => this.view.setTabFocusMode(2000));
    host.hidden = false;
    // A list of faults that appears must not cover the line that is being typed.
    new ResizeObserver(() => this.view.hasFocus && this.view.dispatch({ scrollIntoView: true })).observe(host);
  }

  show(path: string, text: string): void {
    if (this.path !== path) {
      if (this.path !== undefined) this.states.set(this.path, this.view.state);
      this.view.setState(this.states.get(path) ?? this.newState(path, text));
      this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head, { y: "center" }) });
      this.path = path;
    }
    const old = this.view.state.doc.toString();
    if (old === text) return;
    // Only the part that differs, so that the cursor stays where it is.
    let [from, end] = [0, 0];
    const most = Math.min(old.length, text.length);
    while (from < most && old[from] === text[from]) from++;
    while (from + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
    const changes = { from, to: old.length - end, insert: text.slice(from, text.length - end) };
    this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }

  /** The text up to the end of the cursor's line. */
  get above(): string {
    const { doc, selection } = this.view.state;
    return doc.sliceString(0, doc.lineAt(selection.main.head).to);
  }

  go(number: number): void {
    this.view.dispatch({ selection: { anchor: this.line(number).from }, effects: EditorView.scrollIntoView(this.line(number).from, { y: "center" }) });
    this.view.focus();
  }

  mark(number: number | null): void {
    this.view.dispatch({ effects: setMark.of(number === null ? null : this.line(number).from) });
  }

  /** On lines of its own: below the cursor's, or at the end. */
  insert(text: string, where: "block" | "line" | "end"): void {
    const { doc, selection } = this.view.state;
    const line = where === "end" ? doc.line(doc.lines) : doc.lineAt(selection.main.head);
    const gap = where === "line" ? "" : "\n";
    const insert = `${line.length > 0 ? "\n" : ""}${gap}${text}${gap}`;
    this.view.dispatch({ changes: { from: line.to, insert }, selection: { anchor: line.to + insert.length - gap.length }, scrollIntoView: true });
    this.view.focus();
  }

  underline(faults: Fault[], gaps: Fault[]): void {
    const placed = (list: Fault[], severity: Diagnostic["severity"]): Diagnostic[] =>
      list.flatMap(({ file, line, problem, fix }) => {
        if (file !== this.path || line === null) return [];
        const { from, to } = this.line(line);
        return [{ from, to, severity, message: `${problem}: ${fix}` }];
      });
    this.view.dispatch(setDiagnostics(this.view.state, [...placed(faults, "error"), ...placed(gaps, "warning")]));
  }

  private line(number: number): Line {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  private newState(path: string, doc: string): EditorState {
    const phrase = (words: string): [string, string] => [words, t(`wb-editor-${words.toLowerCase().replace(" ", "-")}`)];
    // In prose Tab moves on. In code it indents, and Escape frees it.
    const isCode = /\.(cu|cpp)$/.test(path);
    const extensions = [
      [lintGutter(), lineNumbers(), highlightActiveLine(), history(), markedLine, theme, languageFor(path)],
      EditorState.phrases.of(Object.fromEntries([...PHRASES, "replace"].map(phrase))),
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0", ...(isCode && { "aria-description": t("wb-editor-leave") }) }),
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap, ...historyKeymap, ...(isCode ? [indentWithTab] : [])]),
      EditorView.updateListener.of((update) => {
        if (update.transactions.some((each) => each.annotation(Transaction.remote))) return;
        if (update.docChanged) this.typed(update.state.doc.toString());
        if (update.selectionSet) this.moved();
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
