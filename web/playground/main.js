// The playground's page: whenever the work or the tab changes, it asks the worker for what that tab shows.
import {Editor} from "./editor.js";
import {decodeLink, encodeLink, restore, store} from "./keep.js";
import {Runner} from "./runner.js";

/** @import {Outcome, Work} from "./tools.js" */

/** @type {(Work & {name: string, group: string})[]} */
// @ts-expect-error The build supplies it.
const examples = EXAMPLES; // eslint-disable-line no-undef

const $ = (/** @type {string} */ id) => document.getElementById(id);
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ ($(id));
const tabs = [...$("tabs").querySelectorAll("button")];

const source = new Editor($("source"), "Input", noteEdit), result = new Editor($("result"), "Output");
const runner = new Runner();
let view = "result", timer = 0;

/** @returns {Work} */
const getWork = () =>
    ({text: source.text, language: field("language").value, passes: field("passes").value, inputs: field("inputs").value});

/** @param {Work} work */
function setWork({text, language, passes, inputs}) {
  source.show(text, language);
  field("language").value = language;
  field("passes").value = passes;
  field("inputs").value = inputs;
  $("tab-toy").hidden = language !== "toy";
  selectTab(view === "toy" && language !== "toy" ? "result" : view);
}

/** From now on the work is the user's own, and no longer that of a link. */
function keepWork() {
  history.replaceState(null, "", location.pathname);
  $("notice").textContent = store(getWork()) ? "" : "The browser cannot store this, so a reload will lose it.";
}

function noteEdit() {
  keepWork();
  clearTimeout(timer);
  timer = window.setTimeout(run, 400);
}

/** @param {Work} work */
function replaceWork(work) {
  setWork(work);
  keepWork();
}

/** The trace is the page that --trace writes, in a frame that can reach nothing of this one. @param {string} page */
function showTrace(page) {
  const old = $("trace").querySelector("iframe");
  if (old) URL.revokeObjectURL(old.src);
  $("trace").replaceChildren();
  if (!page) return;
  const frame = document.createElement("iframe");
  frame.title = "Trace";
  frame.sandbox.add("allow-scripts", "allow-downloads", "allow-forms");
  frame.src = URL.createObjectURL(new Blob([page], {type: "text/html"})) + "#step=1";
  $("trace").append(frame);
}

/** @param {Outcome} outcome */
function showOutcome({output, messages}) {
  /** @type {Record<string, string>} */
  const kLanguages = {result: "mlir", toy: "mlir", c: "c"};
  showTrace(view === "trace" ? output : "");
  result.show(view === "trace" ? "" : output, kLanguages[view] ?? "text");
  $("messages").textContent = messages;
  source.mark(view === "why" ? output + messages : messages);
}

async function run() {
  clearTimeout(timer);
  const start = performance.now(), pending = runner.run(getWork(), view);
  $("status").textContent = "Running…";
  field("stop").disabled = false;
  const outcome = await pending;
  if (!outcome) return;
  field("stop").disabled = true;
  showOutcome(outcome);
  $("status").textContent = outcome.succeeded ? `Done in ${Math.round(performance.now() - start)} ms` : "Failed";
}

/** @param {string} name */
function selectTab(name) {
  view = name;
  document.body.dataset.view = name;
  for (const tab of tabs) tab.setAttribute("aria-selected", String(tab.id === `tab-${name}`));
  run();
}

async function openLink() {
  try {
    setWork(await decodeLink(location.hash.slice(1)));
  } catch {
    setWork(restore() ?? examples[0]);
    $("notice").textContent = "The link is damaged or too large, so it was not opened.";
  }
}

async function fillPassMenu() {
  const lister = new Runner(), {output} = await lister.run(getWork(), "passes");
  lister.worker?.terminate();
  $("add-pass").append(...[...output.matchAll(/^ *--([\w-]+)/gm)].map(([, name]) => new Option(name, `--${name}`)));
}

for (const group of new Set(examples.map(example => example.group))) {
  const menu = Object.assign(document.createElement("optgroup"), {label: group});
  menu.append(...examples.filter(example => example.group === group).map(({name}) => new Option(name)));
  $("examples").append(menu);
}
for (const tab of tabs) tab.onclick = () => selectTab(tab.id.slice("tab-".length));
$("examples").onchange = () => {
  replaceWork(examples.find(example => example.name === field("examples").value));
  field("examples").value = "";
};
$("open").onclick = () => $("file").click();
$("file").onchange = async () => {
  const [file] = field("file").files;
  replaceWork({...getWork(), text: await file.text(), language: file.name.endsWith(".toy") ? "toy" : "mlir"});
  field("file").value = "";
};
$("language").onchange = () => replaceWork(getWork());
$("passes").oninput = $("inputs").oninput = noteEdit;
$("add-pass").onchange = () => {
  field("passes").value = `${field("passes").value} ${field("add-pass").value}`.trim();
  field("add-pass").value = "";
  noteEdit();
};
$("run").onclick = run;
$("stop").onclick = () => {
  runner.stop();
  field("stop").disabled = true;
  $("status").textContent = "Stopped";
};
$("share").onclick = async () => {
  history.replaceState(null, "", `#${await encodeLink(getWork())}`);
  $("notice").textContent = "The address of this page now holds your input and passes.";
  await navigator.clipboard.writeText(location.href);
  $("notice").textContent += " It is on the clipboard too.";
};
window.onhashchange = () => location.hash && openLink();

if (location.hash) openLink();
else setWork(restore() ?? examples[0]);
fillPassMenu();
