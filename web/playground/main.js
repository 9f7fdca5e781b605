// The playground's page: whenever the work or the tab changes, it asks the worker for what that tab shows.
import {Answers} from "./answers.js";
import {encodeLink, readFile, saveAsFile} from "./carry.js";
import {Desk} from "./desk.js";
import {Editor} from "./editor.js";
import {Menu} from "./menu.js";
import {Runner} from "./runner.js";
import * as shelf from "./shelf.js";

/** @import {Piece} from "./carry.js" */

/** @type {(Piece & {group: string, description: string, view: string})[]} */
// @ts-expect-error The build supplies it.
const examples = EXAMPLES; // eslint-disable-line no-undef

const $ = (/** @type {string} */ id) => document.getElementById(id);
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ ($(id));
const kFields = /** @type {const} */ (["name", "language", "passes", "inputs"]);

const desk = new Desk(examples, showOtherPiece, showChangedPiece);
const source = new Editor($("source"), "Input", {onEdit: text => desk.edit({text})});
const rules = new Editor($("rules"), "Rules", {onEdit: text => desk.edit({rules: text})});
const answers = new Answers(selectTab, goToPlace), runner = new Runner();
let timer = 0;

/** @param {...(Node | string)} parts */
const tell = (...parts) => $("notice").replaceChildren(...parts);

/** Says what is open, if that is not the user's own work, and shows the way back. */
function tellOrigin() {
  const {origin, key, piece} = desk, [own] = origin ? shelf.list().filter(other => other.key !== key) : [];
  const sentences = {
    "": "",
    "link": key ? "You are looking at your copy of a link." : "You are looking at a link. An edit makes a copy of it.",
    "example": own && !key ? "You are looking at an example." : "",
    "file": "You are looking at a copy of the file.",
    "conflict": `Another tab has changed this too, so your version is now “${piece.name}”.`,
    "damaged link": "The link is damaged or too large, so it was not opened.",
  };
  if (shelf.unstored.has(key)) tell("The browser cannot store this, so a reload will lose it. Save it as a file.");
  else if (!sentences[origin]) tell();
  else tell(sentences[origin], ...own ? [" ", button("", () => desk.open(own.key), `Back to “${own.piece.name}”`)] : []);
}

/** @param {boolean} isShown */
function showRules(isShown) {
  $("rules").hidden = !isShown;
  $("show-rules").ariaExpanded = String(isShown);
}

function showFields() {
  const {piece, key} = desk;
  source.update(piece.text, piece.language, key);
  rules.update(piece.rules, "pdll", key);
  for (const name of kFields) if (field(name).value !== piece[name]) field(name).value = piece[name];
  $("tab-toy").hidden = piece.language !== "toy";
  if (answers.view === "toy" && piece.language !== "toy") answers.select("result");
  tellOrigin();
}

function showOtherPiece() {
  const {piece, key} = desk;
  source.open(piece.text, piece.language, key);
  rules.open(piece.rules, "pdll", key);
  showRules(Boolean(piece.rules));
  showFields();
  answers.traceAddress = "";
  const suited = answers.view === "verdicts" && !piece.rules ? "result" : answers.view;
  selectTab(examples.find(example => example === piece)?.view || suited);
}

function showChangedPiece() {
  showFields();
  clearTimeout(timer);
  timer = window.setTimeout(run, 400);
  showRunning();
}

/** @param {string} file @param {number} line @param {number} column */
function goToPlace(file, line, column) {
  if (file === "rules.pdll") showRules(true);
  (file === "rules.pdll" ? rules : source).goTo(line, column);
}

/** @param {string} status */
function showStatus(status, isRunning = false) {
  $("status").textContent = status;
  field("stop").disabled = !isRunning;
  $("answers").ariaBusy = String(isRunning);
}

function showRunning() { showStatus("Running…", true); }

async function run() {
  clearTimeout(timer);
  const {piece} = desk, start = performance.now();
  const pending = runner.run({...piece, graph: `edges=${field("edges").value} ${field("facts").value}`}, answers.view);
  showRunning();
  const outcome = await pending;
  if (!outcome || piece !== desk.piece) return;
  answers.show(outcome);
  source.mark(`input.${piece.language}`, outcome.remarks + outcome.messages);
  rules.mark("rules.pdll", outcome.remarks + outcome.messages);
  showStatus(outcome.succeeded ? `Done in ${Math.round(performance.now() - start)} ms` : "Failed");
}

function stop() {
  clearTimeout(timer);
  runner.stop();
  answers.show({output: "", messages: "Stopped\n"});
  showStatus("Stopped");
}

/** @param {string} view */
function selectTab(view) {
  answers.select(view);
  if (view === "verdicts") showRules(true);
  run();
}

async function share() {
  const fragment = await encodeLink(desk.piece);
  if (!fragment) return tell("This is too large for a link, so none was made. Save it as a file.");
  const link = Object.assign(document.createElement("input"), {id: "link", readOnly: true, ariaLabel: "The link"});
  link.value = `${location.href.split("#")[0]}#${fragment}`;
  tell(copyText(link.value) ? "Copied: " : "Copy this: ", link);
  link.select();
}

async function openFile() {
  const [file] = field("file").files;
  try {
    desk.open(shelf.add(await readFile(file, desk.piece)), "file");
  } catch (error) {
    tell(`${file.name} was not opened: ${/** @type {Error} */ (error).message}.`);
  }
  field("file").value = "";
}

function listOwnWork() {
  const blank = {name: "Untitled", text: "", language: "mlir", passes: "", inputs: "--seed=1", rules: ""};
  const kept = shelf.list().map(({key, piece}) => ({
    name: piece.name || "Untitled",
    description: [key === desk.key && "open now", shelf.unstored.has(key) && "not stored",
                  piece.changed && new Date(piece.changed).toLocaleString()].filter(Boolean).join(" · "),
    choose: () => desk.open(key),
    actions: {
      Save: () => saveAsFile(piece),
      Delete: () => {
        if (!confirm(`Delete “${piece.name}” for good?`)) return;
        shelf.remove(key);
        if (key === desk.key) desk.followAddress();
        else tellOrigin();
      },
    },
  }));
  return [...kept, {name: "New", description: "Start an empty piece of work", choose: () => desk.open(shelf.add(blank))}];
}

async function listPasses() {
  const lister = new Runner(), {output} = await lister.run(desk.piece, "passes");
  lister.worker?.terminate();
  return [...output.matchAll(/^ *(--[\w-]+)\s+(.*)/gm)].map(([, name, description]) => {
    const flag = name === "--apply-rules" ? `${name}=rules.pdll` : name;
    return {name, description, choose: () => desk.edit({passes: `${desk.piece.passes} ${flag}`.trim()})};
  });
}

/** @type {ReturnType<listPasses> | undefined} */
let passes;
new Menu($("add-pass"), () => passes ??= listPasses());
new Menu($("examples"), () => examples.map(example => ({...example, choose: () => desk.openExample(example)})));
new Menu($("own-work"), listOwnWork);

/** @type {Record<string, () => unknown>} By the id of a button. */
const kActions = {
  "open": () => $("file").click(), "save": () => saveAsFile(desk.piece), "share": share, "run": run, "stop": stop,
  "find-source": () => source.find(),
  "show-rules": () => showRules($("rules").hidden),
  "save-rules": () => saveText("rules.pdll", desk.piece.rules),
  "find-rules": () => {
    showRules(true);
    rules.find();
  },
};
for (const [id, action] of Object.entries(kActions)) $(id).onclick = action;
for (const name of kFields) $(name).oninput = () => desk.edit({[name]: field(name).value});
$("file").onchange = openFile;
$("edges").onchange = $("facts").onchange = run;

desk.followAddress();
