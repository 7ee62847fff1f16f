// What the editor knows of each kind of file in a course.

import { closeBrackets } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { completion } from "../editor/completion";
import { cuda } from "../editor/cuda";
import { signatures } from "../editor/signature";

/** Enough to see a text's shape. The preview has the last word. */
const markdown = StreamLanguage.define({
  name: "markdown",
  startState: () => ({ fenced: false }),
  token(stream, state) {
    if (stream.sol()) {
      if (stream.match(/```.*/)) {
        state.fenced = !state.fenced;
        return "comment";
      }
      if (state.fenced && stream.match(/.+/)) return "monospace";
      if (stream.match(/#{1,6} (?:(?!\{#).)*/)) return "heading";
      if (stream.match(/> ?(?:\[!\w+\])?|:::\w*|\s*(?:[-*]|\d+\.) /)) return "keyword";
    }
    if (stream.match(/\{#[^}]*\}|<!--.*?-->/)) return "comment";
    if (stream.match(/`[^`]+`/)) return "monospace";
    if (stream.match(/\*\*[^*]+\*\*/)) return "strong";
    if (stream.match(/!?\[[^\]]*\]\([^)]*\)/)) return "link";
    stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "700" },
  { tag: [tags.link, tags.propertyName, tags.attributeName], color: "var(--code-function)" },
  { tag: tags.monospace, color: "var(--code-type)" },
]);

export function languageFor(path: string): Extension {
  const wrapped = [EditorView.lineWrapping, syntaxHighlighting(colours)];
  if (path.endsWith(".md")) return [markdown, wrapped, EditorView.contentAttributes.of({ spellcheck: "true" })];
  if (path.endsWith(".toml")) return [StreamLanguage.define(toml), wrapped, closeBrackets()];
  if (path.endsWith(".svg")) return [StreamLanguage.define(xml), wrapped];
  return [cuda, EditorView.lineWrapping, indentUnit.of("    "), indentOnInput(), closeBrackets(), completion, signatures()];
}
