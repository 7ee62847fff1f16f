// The editor's look. Its colours are the page's tokens, which reach into a shadow root.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (token: string, percent: number): string => `color-mix(in srgb, var(--${token}) ${percent}%, transparent)`;

const frame = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", color: "var(--muted)", backgroundColor: "var(--surface)" },
  ".cm-gutter-lint": { width: "1.1em" },
  ".cm-lint-marker": { width: "0.75em", height: "0.75em", margin: "0.22em 0 0 0.15em" },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLine": { backgroundColor: tint("text", 4) },
  ".cm-line.cm-marked-line, &.cm-focused .cm-line.cm-marked-line": {
    backgroundColor: "var(--wb-mark)",
    boxShadow: "inset 3px 0 var(--warning)",
  },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: tint("accent", 20) },
  ".cm-searchMatch": { backgroundColor: tint("warning", 25) },
  ".cm-problem": {
    // Takes the width that the code gives it, and never widens the editor.
    contain: "inline-size",
    padding: "0.25rem 0.75rem",
    borderLeft: "3px solid var(--error)",
    color: "var(--error)",
    backgroundColor: "var(--error-soft)",
    font: "0.8125rem/1.5 var(--font-sans)",
    whiteSpace: "pre-wrap",
  },
  ".cm-problem span": { display: "block", maxWidth: "min(36rem, 68vw)" },
  // A long line shows through where there is no figure.
  ".cm-gutters.cm-gutters-after": { backgroundColor: "transparent", pointerEvents: "none" },
  ".cm-margin .cm-gutterElement": { display: "flex", alignItems: "start", justifyContent: "end" },
  ".cm-chip": { margin: "0.1em 0.4em 0", padding: "0 0.5em", borderRadius: "1em", backgroundColor: "var(--sunken)", font: "0.75rem/1.5 var(--font-sans)", whiteSpace: "nowrap", cursor: "pointer", pointerEvents: "auto" },
  ".cm-chip:hover": { textDecoration: "underline" },
  ".cm-chip:not([data-tone=plain])": { outline: `1px solid ${tint("text", 25)}` },
  ".cm-chip[data-tone=warning]": { color: "var(--warning)", backgroundColor: "var(--warning-soft)", fontWeight: "700" },
  ".cm-chip[data-tone=error]": { color: "var(--error)", backgroundColor: "var(--error-soft)", fontWeight: "700" },
  "@media (width < 36rem)": { ".cm-chip-label": { display: "none" } },
  "@media (width >= 36rem)": { ".cm-chip-brief": { display: "none" } },
  ".cm-tooltip, .cm-panels": { color: "var(--text)", backgroundColor: "var(--bg)", borderColor: "var(--border-strong)" },
  ".cm-tooltip": { maxWidth: "min(36rem, 90vw)", borderRadius: "var(--radius)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--on-accent)", backgroundColor: "var(--accent)" },
  ".cm-completionDetail": { marginLeft: "0", fontStyle: "normal" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "min(36rem, 88vw)", fontFamily: "var(--font-mono)" },
  ".cm-tooltip.cm-completionInfo": { font: "0.8125rem/1.45 var(--font-sans)" },
  "@media (pointer: coarse)": {
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "11rem" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.65rem 0.5rem" },
    ".cm-signature": { pointerEvents: "none" },
    ".cm-signature-summary": { display: "none" },
  },
  ".cm-signature": { padding: "0.375rem 0.75rem", font: "0.8125rem/1.45 var(--font-sans)" },
  ".cm-signature code": { font: "0.75rem/1.5 var(--font-mono)", overflowWrap: "anywhere" },
  ".cm-signature mark": { borderRadius: "3px", color: "var(--text)", backgroundColor: "var(--wb-mark)", fontWeight: "700", textDecoration: "underline" },
  ".cm-signature p": { margin: "0.125rem 0 0" },
  ".cm-signature-summary": { color: "var(--muted)" },
  ".cm-textfield, .cm-button": { color: "var(--text)", background: "var(--surface)", border: "1px solid var(--border-strong)", fontSize: "0.8125rem" },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
});

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: "var(--code-keyword)" },
  { tag: tags.typeName, color: "var(--code-type)" },
  { tag: tags.standard(tags.variableName), color: "var(--code-function)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.atom], color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--code-comment)" },
]);

export const theme = [frame, syntaxHighlighting(colours)];
