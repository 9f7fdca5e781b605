// The right side of the page: its tabs, and what each shows of an outcome.
import {renderControlFlow} from "./cfg.js";
import {Editor, kPlace} from "./editor.js";
import {renderVerdicts} from "./verdicts.js";

/**
 * @import {Outcome} from "./tools.js"
 * @typedef {(file: string, line: number, column: number) => void} GoToPlace
 */

/** @type {Record<string, {label: string, title: string, language?: string, file?: string}>} With a language, it is text. */
const kViews = {
  toy: {label: "Toy IR", title: "The toy dialect, before it is lowered to linalg", language: "mlir", file: "toy.mlir"},
  result: {label: "Result", title: "The IR after the passes", language: "mlir", file: "result.mlir"},
  trace: {label: "Trace", title: "Each rewrite, one at a time"},
  why: {label: "Why not", title: "Why the ops that are left were not rewritten", language: "text", file: "why-not.txt"},
  verdicts: {label: "Verdicts", title: "Whether each rule is right", file: "verdicts.json"},
  graph: {label: "Graph", title: "The control-flow graph of the result", file: "graph.dot"},
  c: {label: "C", title: "The result, compiled to C", language: "c", file: "result.c"},
  llvm: {label: "LLVM IR", title: "The result, lowered to LLVM IR", language: "llvm", file: "result.ll"},
  run: {label: "Values", title: "What the result computes", language: "text", file: "values.txt"},
};

const $ = (/** @type {string} */ id) => document.getElementById(id);

export class Answers {
  view = "result";
  /** What Copy and Save give. */
  output = "";
  /** Where the reader is in the trace, which the next one opens at too. */
  traceAddress = "";

  /** @param {(view: string) => void} onSelect @param {GoToPlace} goToPlace */
  constructor(onSelect, goToPlace) {
    this.goToPlace = goToPlace;
    this.editor = new Editor($("result"), "Output", {goToPlace});
    this.tabs = Object.entries(kViews).map(([view, {label, title}]) =>
        Object.assign(button("", () => onSelect(view), label), {id: `tab-${view}`, title, role: "tab"}));
    $("tabs").firstElementChild.append(...this.tabs);
    $("enlarge").onclick = () => this.enlarge(!document.body.classList.contains("enlarged"));
    $("find-output").onclick = () => this.editor.find();
    $("save-output").onclick = () => saveText(kViews[this.view].file, this.output);
    $("copy-output").onclick = () => {
      $("status").textContent = copyText(this.output) ? "Copied" : "Not copied";
    };
    window.onmessage = ({source, data}) => {
      if (source === $("trace").querySelector("iframe")?.contentWindow) this.traceAddress = String(data.traceAddress);
    };
  }

  /** @param {boolean} isEnlarged Whether the trace is to have the whole window. */
  enlarge(isEnlarged) {
    document.body.classList.toggle("enlarged", isEnlarged);
    $("enlarge").textContent = isEnlarged ? "Back to the editor" : "Fill the window";
  }

  /** @param {string} view */
  select(view) {
    this.enlarge(false);
    this.view = view;
    document.body.dataset.view = view;
    for (const tab of this.tabs) tab.ariaSelected = String(tab.id === `tab-${view}`);
    this.show({output: "", messages: ""});
  }

  /** @param {Omit<Outcome, "succeeded">} outcome */
  show({output, messages}) {
    const {language} = kViews[this.view];
    this.output = output;
    this.showMessages(messages);
    this.showTrace(this.view === "trace" ? output : "");
    this.editor.open(language ? output : "", language ?? "text");
    $("result").hidden = $("find-output").hidden = !language;
    $("copy-output").hidden = $("save-output").hidden = !output;

    $("drawn").replaceChildren();
    if (output && this.view === "graph") $("drawn").append(...renderControlFlow(output));
    if (output && this.view === "verdicts") {
      $("drawn").append(...renderVerdicts(JSON.parse(output).checks, line => this.goToPlace("rules.pdll", line, 1)));
    }
  }

  /** Each place in the user's text is a link. @param {string} messages */
  showMessages(messages) {
    $("messages").replaceChildren();
    for (const line of messages.split(/(?<=\n)/).filter(Boolean)) {
      const [place = "", file, number, column] = line.match(kPlace) ?? [];
      if (place) $("messages").append(button("place", () => this.goToPlace(file, +number, +column), place));
      $("messages").append(line.slice(place.length));
    }
  }

  /** The trace is the page that --trace writes, in a frame that can reach nothing of this one. @param {string} page */
  showTrace(page) {
    const old = $("trace").querySelector("iframe");
    if (old) URL.revokeObjectURL(old.src);
    $("trace").replaceChildren();
    if (!page) return;
    const frame = document.createElement("iframe");
    frame.title = "Trace";
    frame.sandbox.add("allow-scripts", "allow-downloads", "allow-forms");
    const start = page.includes('},\n{"name":') ? "#step=1" : "";  // If there is a step after the input.
    frame.src = URL.createObjectURL(new Blob([page], {type: "text/html"})) + (this.traceAddress || start);
    $("trace").append(frame);
  }
}
