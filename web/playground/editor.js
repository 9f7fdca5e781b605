// CodeMirror, with highlighting for what minir reads and prints, a search, and minir's messages at their lines.
import {defaultKeymap, history, historyKeymap} from "@codemirror/commands";
import {HighlightStyle, StreamLanguage, bracketMatching, syntaxHighlighting} from "@codemirror/language";
import {lintGutter, setDiagnostics} from "@codemirror/lint";
import {openSearchPanel, search, searchKeymap} from "@codemirror/search";
import {Compartment, EditorState, Transaction} from "@codemirror/state";
import {EditorView, keymap, lineNumbers} from "@codemirror/view";
import {tags} from "@lezer/highlight";

/** The place in the user's text with which a message starts. */
export const kPlace = /^(input\.mlir|input\.toy|rules\.pdll):([1-9]\d*):(\d+)/;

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
  pdll: [
    [/^\/\/.*/, "comment"], [/^(?:Pattern|Constraint|Rewrite|let|replace|rewrite|erase|with|return|not|op|attr|type)\b/, "keyword"],
    [/^(?:Value|ValueRange|Type|TypeRange|Attr|Op)\b/, "typeName"], [/^[a-z_]\w*\.[a-z][\w.]*/, "variableName"], ...kCommonTokens,
  ],
  llvm: [
    [/^;.*/, "comment"], [/^%[\w.]+/, "variableName"], [/^@[\w.]+/, "string"], [/^(?:define|declare|br|ret|call|phi)\b/, "keyword"],
    [/^(?:void|ptr|label|half|float|double|i\d+)\b/, "typeName"], ...kCommonTokens,
  ],
  text: [[kPlace, "link"]],
};

const kColours = HighlightStyle.define([
  {tag: tags.comment, color: "#525c6f"}, {tag: tags.variableName, color: "#1f49c4"},
  {tag: tags.typeName, color: "#09606a"}, {tag: [tags.string, tags.number], color: "#80349c"},
  {tag: tags.keyword, fontWeight: "700"}, {tag: tags.link, class: "place"},
]);

/** @param {string} language */
const highlight = language => StreamLanguage.define({
  token(stream) {
    for (const [expression, style] of kTokens[language]) if (stream.match(expression)) return style || null;
    if (!stream.eatWhile(/\w/)) stream.next();
    return null;
  },
});

/** @param {string} language */
const describeLanguage = language => [highlight(language), language === "text" ? EditorView.lineWrapping : []];

/** Follows the place with which the cursor's line starts. @param {(file: string, line: number, column: number) => void} goToPlace */
function followPlaces(goToPlace) {
  /** @type {(view: EditorView, position: number) => boolean} */
  const follow = (view, position) => {
    const [place, file, line, column] = view.state.doc.lineAt(position).text.match(kPlace) ?? [];
    if (place) goToPlace(file, +line, +column);
    return Boolean(place);
  };
  const click = (/** @type {Event} */ {target}, /** @type {EditorView} */ view) =>
      target instanceof Element && target.matches(".place") && follow(view, view.posAtDOM(target));
  return [keymap.of([{key: "Enter", run: view => follow(view, view.state.selection.main.head)}]), EditorView.domEventHandlers({click})];
}

export class Editor {
  /** @type {Map<string, EditorState>} Of the pieces that were open before, with their undo history. */
  states = new Map();
  /** @type {string | undefined} Of the piece that is open. */
  key;
  language = "";
  highlighting = new Compartment();

  /**
   * @param {HTMLElement} parent @param {string} label
   * @param {{onEdit?: (text: string) => void, goToPlace?: Parameters<followPlaces>[0]}} handlers One of the two.
   */
  constructor(parent, label, {onEdit, goToPlace}) {
    const reportEdits = EditorView.updateListener.of(({docChanged, transactions, state}) => {
      if (docChanged && !transactions.some(each => each.annotation(Transaction.remote))) onEdit(state.doc.toString());
    });
    this.view = new EditorView({parent});
    this.extensions = [
      onEdit ? [lineNumbers(), lintGutter(), reportEdits] : [EditorState.readOnly.of(true), followPlaces(goToPlace)],
      syntaxHighlighting(kColours), bracketMatching(), history(), search({top: true}),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]), EditorView.contentAttributes.of({"aria-label": label}),
    ];
  }

  /** Shows another text. @param {string} text @param {string} language @param {string} [key] */
  open(text, language, key) {
    if (this.key) this.states.set(this.key, this.view.state);
    this.view.setState(this.states.get(key) ?? EditorState.create({doc: text, extensions: [this.extensions, this.highlighting.of([])]}));
    this.language = "";
    this.update(text, language, key);
  }

  /** Catches up with a change from elsewhere, and keeps the undo history. @param {string} text @param {string} language @param {string} [key] */
  update(text, language, key) {
    if (language !== this.language) this.view.dispatch({effects: this.highlighting.reconfigure(describeLanguage(language))});
    Object.assign(this, {language, key});
    const old = this.view.state.doc.toString(), shorter = Math.min(old.length, text.length);
    if (old === text) return;
    let start = 0, tail = 0;
    while (start < shorter && old[start] === text[start]) ++start;
    while (start + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) ++tail;
    this.view.dispatch({changes: {from: start, to: old.length - tail, insert: text.slice(start, text.length - tail)},
                        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)]});
  }

  find() { openSearchPanel(this.view); }

  /** @param {number} line @param {number} column */
  findRange(line, column) {
    const {from, to} = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
    return {from: Math.min(from + Math.max(0, column - 1), to), to};
  }

  /** @param {number} line @param {number} column */
  goTo(line, column) {
    const {from} = this.findRange(line, column);
    this.view.dispatch({selection: {anchor: from}, effects: EditorView.scrollIntoView(from, {y: "center"})});
    this.view.focus();
  }

  /** Marks the lines that messages such as `input.mlir:3:7: error: ...` are about. @param {string} file @param {string} messages */
  mark(file, messages) {
    const located = [...messages.matchAll(new RegExp(`${kPlace.source}: (error|warning|remark): (.*)$`, "gm"))];
    const diagnostics = located.filter(match => match[1] === file).map(([, , line, column, kind, message]) => {
      const severity = /** @type {"error" | "warning" | "info"} */ (kind === "remark" ? "info" : kind);
      return {...this.findRange(+line, +column), severity, message};
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
