// The code editor.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Line } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Finding } from "../api/report";
import { t } from "../page/text";
import type { Source } from "../report/source";
import { completion } from "./completion";
import { cuda } from "./cuda";
import { margin, setMargin } from "./margin";
import { markedLine, setMark } from "./marked-line";
import { problems, setProblems } from "./problems";
import { relocate } from "./relocate";
import { signatures } from "./signature";
import { theme } from "./theme";

/** CodeMirror's own words. Each has a message named after it. */
export const PHRASES = ["Find", "Replace", "next", "previous", "all", "match case", "regexp", "by word", "replace all", "close", "Completions", "Diagnostics"];

/** Until the next key that is not Tab. */
const INDEFINITELY_MS = 1e12;

/** Text as the editor will hold it. */
export function normalised(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    private readonly host: HTMLElement,
    text: string,
    /** Without it, the text can only be read. */
    edited?: () => void,
  ) {
    // In a shadow root CodeMirror adopts its style sheets. Outside one it writes a style
    // element, which the content security policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const phrases = Object.fromEntries(PHRASES.map((phrase) => [phrase, t(`wb-editor-${phrase.toLowerCase().replace(" ", "-")}`)]));
    this.view = new EditorView({
      root,
      parent: root,
      doc: normalised(text),
      extensions: [
        lintGutter(),
        lineNumbers(),
        highlightActiveLine(),
        highlightSpecialChars(),
        history(),
        indentOnInput(),
        indentUnit.of("    "),
        bracketMatching(),
        closeBrackets(),
        edited ? [completion, signatures()] : [],
        cuda,
        // A phone shows half a line, and scrolling sideways hides the start of every other.
        matchMedia("(width < 36rem)").matches ? EditorView.lineWrapping : [],
        theme,
        markedLine,
        margin,
        problems,
        EditorState.phrases.of({ ...phrases, replace: t("wb-editor-replace") }),
        EditorView.clipboardInputFilter.of(normalised),
        EditorState.readOnly.of(!edited),
        // A phone then keeps its keyboard away.
        EditorView.editable.of(Boolean(edited)),
        EditorView.contentAttributes.of({ "aria-label": t("wb-editor"), tabindex: "0", ...(edited && { "aria-description": t("wb-editor-leave") }) }),
        keymap.of([
          ...closeBracketsKeymap,
          // Mod-Enter is the page's shortcut for Run.
          ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
          ...searchKeymap,
          ...historyKeymap,
          ...lintKeymap,
          ...(edited ? [indentWithTab] : []),
        ]),
        EditorView.updateListener.of((update) => update.docChanged && edited?.()),
      ],
    });
    // Whoever tabs in can tab straight on. Tab indents once they click or type, and Escape frees it again.
    host.addEventListener("focusin", () => this.view.setTabFocusMode(INDEFINITELY_MS));
    // CodeMirror does this itself only if Escape had nothing to close or deselect.
    host.addEventListener("keydown", ({ key }) => key === "Escape" && this.view.setTabFocusMode(INDEFINITELY_MS));
    host.addEventListener("pointerup", () => this.view.setTabFocusMode(false));
  }

  /** Brings the place where the learner's work starts into sight, past the code that is given. */
  revealTask(): void {
    const at = [/\bTODO\b/, /\bvoid solve\(/].map((sign) => this.text.search(sign)).find((found) => found >= 0);
    // Lines have their real heights only once they have been drawn.
    if (at !== undefined) requestAnimationFrame(() => this.scrollTo(this.view.state.doc.lineAt(at), this.host.clientHeight / 3));
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** As one step that can be undone. */
  replace(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: normalised(text) },
      selection: { anchor: 0 },
      effects: setMark.of(null),
      annotations: isolateHistory.of("full"),
    });
    this.annotate(this.text, [], false);
  }

  /** The editor as the source of a report about `text`, whatever has been typed since. */
  sourceOf(text: string): Source {
    const mark = (number: number | null): Line | undefined => {
      const line = number === null ? undefined : this.lineNow(text, number);
      this.view.dispatch({ effects: setMark.of(line?.from ?? null) });
      if (line) this.scrollTo(line);
      return line;
    };
    const visit = (number: number): void => {
      const line = mark(number);
      if (!line) return;
      this.host.scrollIntoView({ block: "nearest" });
      this.view.dispatch({ selection: { anchor: line.from + Math.max(0, line.text.search(/\S/)) } });
      this.view.focus();
    };
    const fillMargin: Source["margin"] = (marks, open) => {
      const ran = normalised(text).split("\n");
      const placed = marks.flatMap((each) => {
        const line = this.lineNow(text, each.line);
        return line && line.text.trim() === ran[each.line - 1]?.trim() ? [{ from: line.from, mark: each }] : [];
      });
      this.view.dispatch({ effects: setMargin.of({ marks: placed, open }) });
    };
    return { text, mark, visit, margin: fillMargin };
  }

  /**
   * Underlines the findings about `text`. `spellOut` also writes the errors under their lines,
   * which moves the code and so is not for someone who has only paused in typing.
   */
  annotate(text: string, findings: Finding[], spellOut: boolean): void {
    const diagnostics = this.underline(text, findings);
    const errors = spellOut ? diagnostics.filter(({ severity }) => severity === "error") : [];
    this.view.dispatch({ effects: setProblems.of(errors) });
    if (errors[0]) this.scrollTo(this.view.state.doc.lineAt(errors[0].to));
  }

  /** Moves nothing. */
  underline(text: string, findings: Finding[]): Diagnostic[] {
    const diagnostics = findings.flatMap(({ lines: [number], severity, message }): Diagnostic[] => {
      const line = number === undefined ? undefined : this.lineNow(text, number);
      if (!line || severity === "note") return [];
      return [{ from: line.from + Math.max(0, line.text.search(/\S/)), to: line.to, severity, message }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    return diagnostics;
  }

  private lineNow(text: string, number: number): Line | undefined {
    const now = relocate(normalised(text), number, this.text);
    return now === null ? undefined : this.view.state.doc.line(now);
  }

  /** Scrolls the editor alone. CodeMirror's own way would also pull the page away from the timeline. */
  private scrollTo(line: Line, roomBelow = 32): void {
    const { scrollDOM } = this.view;
    const { top, bottom } = this.view.lineBlockAt(line.from);
    if (top < scrollDOM.scrollTop || bottom + roomBelow > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }
}
