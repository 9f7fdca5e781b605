// CodeMirror, with highlighting for MLIR, Toy and C, and minir's messages at their lines.
import {defaultKeymap, history, historyKeymap} from "@codemirror/commands";
import {HighlightStyle, StreamLanguage, bracketMatching, syntaxHighlighting} from "@codemirror/language";
import {lintGutter, setDiagnostics} from "@codemirror/lint";
import {EditorState} from "@codemirror/state";
import {EditorView, keymap, lineNumbers} from "@codemirror/view";
import {tags} from "@lezer/highlight";

/** @type {[RegExp, string][]} */
const kCommonTokens = [[/^"(?:[^"\\]|\\.)*"/, "string"], [/^\d+(?:\.\d*)?(?:e[-+]?\d+)?/, "number"]];

/** @type {Record<string, [RegExp, string][]>} By language. The first that matches gives the style. */
const kTokens = {
  mlir: [
    [/^\/\/.*/, "comment"], [/^%[\w$.#-]+/, "variableName"], [/^[@^#][\w$.]+/, "string"], [/^![\w$.]+/, "typeName"],
    [/^(?:tensor|memref|vector|complex)(?=<)|^x?(?:index|[su]?i\d+|b?f\d+\w*)\b/, "typeName"],
    [/^x(?=[\d?])/, ""], [/^[a-z_]\w*\.[\w.]+|^(?:module|return|call)\b/, "keyword"], ...kCommonTokens,
  ],
  toy: [[/^#.*/, "comment"], [/^(?:def|var|return|print|transpose)\b/, "keyword"], ...kCommonTokens],
  c: [
    [/^\/\/.*|^\/\*.*?\*\//, "comment"], [/^#\w+|^(?:if|else|for|while|return|static|const|struct|typedef)\b/, "keyword"],
    [/^(?:void|bool|char|int|float|double|\w+_t)\b/, "typeName"], ...kCommonTokens,
  ],
  text: [],
};

const kColours = HighlightStyle.define([
  {tag: tags.comment, color: "#525c6f"}, {tag: tags.variableName, color: "#1f49c4"},
  {tag: tags.typeName, color: "#09606a"}, {tag: [tags.string, tags.number], color: "#80349c"},
  {tag: tags.keyword, fontWeight: "700"},
]);

/** @param {string} language */
const highlight = language => StreamLanguage.define({
  token(stream) {
    for (const [expression, style] of kTokens[language]) if (stream.match(expression)) return style || null;
    if (!stream.eatWhile(/\w/)) stream.next();
    return null;
  },
});

export class Editor {
  /** @param {HTMLElement} parent @param {string} label @param {() => void} [onEdit] Without it, read-only. */
  constructor(parent, label, onEdit) {
    this.view = new EditorView({parent});
    this.extensions = [
      syntaxHighlighting(kColours), bracketMatching(), history(), keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({"aria-label": label}), EditorState.readOnly.of(!onEdit),
      onEdit ? [lineNumbers(), lintGutter(), EditorView.updateListener.of(update => update.docChanged && onEdit())] : [],
    ];
  }

  get text() { return this.view.state.doc.toString(); }

  /** @param {string} text @param {string} language */
  show(text, language) {
    const wraps = language === "text" ? EditorView.lineWrapping : [];
    this.view.setState(EditorState.create({doc: text, extensions: [this.extensions, highlight(language), wraps]}));
  }

  /** Marks the lines that messages such as `input.mlir:3:7: error: ...` are about. @param {string} messages */
  mark(messages) {
    const {doc} = this.view.state;
    const located = [...messages.matchAll(/^input\.\w+:(\d+):(\d+): (error|warning|remark): (.*)$/gm)];
    const diagnostics = located.filter(([, line]) => +line >= 1 && +line <= doc.lines).map(match => {
      const [, line, column, kind, message] = match, {from, to} = doc.line(+line);
      const severity = /** @type {"error" | "warning" | "info"} */ (kind === "remark" ? "info" : kind);
      return {from: Math.min(from + Math.max(0, +column - 1), to), to, severity, message};
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
