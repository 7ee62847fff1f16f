// CUDA C++ for the editor. A tokeniser, because a C++ grammar loses its way at `<<<`.

import { StreamLanguage } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { BUILT_INS, QUALIFIERS, TYPES } from "./names";

export const cuda = StreamLanguage.define({
  ...cpp,
  name: "cuda",
  token(stream, state) {
    const style = cpp.token(stream, state);
    if (style === "comment" || style === "string" || style === "meta") return style;
    const word = stream.current();
    if (QUALIFIERS.includes(word) || word === "<<<" || word === ">>>") return "keyword";
    if (TYPES.includes(word)) return "type";
    return BUILT_INS.includes(word) || /^(cuda[A-Z]|__sync|atomic[A-Z])/.test(word) ? "builtin" : style;
  },
});
