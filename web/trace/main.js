// The page. All that it shows follows from `state`, which the address holds, so links, reloading and Back work.

/**
 * @typedef {object} Trace
 * @property {string} title
 * @property {Step[]} steps The first is the input.
 * @property {string[]} source The lines of the input file, by number.
 * @property {Record<string, {line: number, lastLine: number, name?: string, location?: string}>} inputOps By id.
 * @property {Record<string, string>} passes Their descriptions.
 * @property {string} failedPass
 * @property {string} errors
 * @property {string} language Of `translation`.
 * @property {string} translation
 * @property {string} output The final IR.
 * @property {Record<string, number>} outputLines By id.
 * @property {boolean} isOutputElided
 */

const $ = (/** @type {string} */ id) => document.getElementById(id);
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ ($(id));

/** @type {Trace} */
const trace = JSON.parse($("data").textContent);
const timeline = new Timeline(trace.steps), lineage = new Lineage(trace);
const splitLines = (/** @type {string} */ text) => text.split(/(?<=\n)/);
const irLines = splitLines(trace.output), entries = listEntries(trace);
const finalIR = entries.find(entry => entry.kind === "ir");
const list = new EntryList($("list"), goTo, togglePass);

const kDefaults = {step: "0", pattern: "", find: "", at: "", closed: "", lines: "near", view: "both", list: "shown"};
const kViews = ["both", "graphs", "text"];
let state = kDefaults;
/** The entry that is shown, and those that Previous and Next reach. */
let current = entries[0], reachable = entries;
let zoom = 1, drawGraphs = () => {};

/** @param {Entry} entry */
function describeEntry({kind, name, first, last, pass}) {
  const hasFailed = trace.errors || trace.failedPass, elision = trace.isOutputElided ? " Large constants are left out." : "";
  if (kind === "input") return `${plural(lineage.effects[0].added.length, "op")}. Click a line number, op or value to follow it.`;
  if (kind === "pass") return `${trace.passes[name] || "A pass"}: ${plural(last - first + 1, "step")}, shown as one.`;
  if (kind === "text") return hasFailed ? "The run failed, so there is no output." : `The ${trace.language} as it is printed.`;
  if (kind === "ir" && hasFailed) return `The IR as the failure left it. It was not printed, and may be invalid.${elision}`;
  if (kind === "ir") return `The final IR ${trace.language ? `from which the ${trace.language} is made` : "as it is printed"}.${elision}`;
  // A rule may have any name, even that of one of minir's patterns.
  const isRule = pass?.name === "apply-rules" && trace.steps[first].root && !["fold", "erase dead op"].includes(name);
  let purpose = isRule ? "Applies the rule of this name." : purposeOf(name);
  if (name === pass?.name && !trace.steps[first].root) purpose = trace.passes[name] && `${trace.passes[name]}.`;
  return `${purpose} ${lineage.describe(first)}`.trim();
}

/** @param {Entry} entry */
function showHeading(entry) {
  const line = entry.kind === "step" ? lineage.lines.get(trace.steps[entry.first].root) : 0;
  $("name").textContent = entry.name;
  $("about").textContent = describeEntry(entry);
  $("counter").textContent = `${Math.min(entry.last, trace.steps.length - 1)} / ${trace.steps.length - 1}`;
  $("source").hidden = !line;
  $("source").dataset.find = `line ${line}`;
  $("source").replaceChildren(element("b", "", `line ${line}`), " ", trace.source[line] ?? "");
}

/** What Copy and Save give: all of the IR after an entry, or the text that it shows. @param {Entry} entry */
function getFile({kind, key, last}) {
  if (kind === "ir") return {name: "output.mlir", text: trace.output};
  if (kind !== "text") return {name: kind === "input" ? "input.mlir" : `after-${key}.mlir`, text: timeline.print(last)};
  if (trace.errors || trace.failedPass) return {name: "errors.txt", text: trace.errors || "The pass gave no reason.\n"};
  return {name: `output.${trace.language.toLowerCase()}`, text: trace.translation};
}

/** @param {Entry} entry @param {Finding} [found] */
function showPanes(entry, found) {
  const {kind, first, last} = entry;
  const hasText = (/** @type {string} */ text) => Boolean(found?.text) && text.toLowerCase().includes(found.text);
  const mark = (/** @type {Row} */ row) => ({...row, isFound: hasText(row.line.text) || row.line.isFirst && found?.ids.has(row.line.op.id)});
  drawGraphs = () => {};
  if (kind === "text") {
    renderText($("output"), splitLines(getFile(entry).text), hasText, 0);
  } else if (kind === "ir") {
    const lines = new Set([...found?.ids ?? []].map(id => trace.outputLines[id]));
    renderText($("output"), irLines, (text, number) => lines.has(number) || hasText(text), +state.at);
  } else if (kind === "input") {
    const input = timeline.snapshot(0);
    renderDiff($("diff"), input.lines.map(line => mark({line, kind: "same"})), true);
    drawGraphs = () => renderGraphs([$("after")], [buildOpeningGraph(input)], zoom);
  } else {
    const before = timeline.snapshot(first - 1), after = timeline.snapshot(last);
    const rows = diffLines(before.lines, after.lines).map(mark);
    const graphs = buildGraphs(before, after, rows);
    // The graphs keep the room that they need. If the rest is too little, the changed lines stand alone.
    $("graphs").style.setProperty("--least-height", `${findLeastHeight(graphs)}px`);
    renderDiff($("diff"), rows, state.lines === "all");
    if (state.lines !== "all" && $("diff").scrollHeight > $("diff").clientHeight) renderDiff($("diff"), rows, false, 0);
    drawGraphs = () => renderGraphs([$("before"), $("after")], graphs, zoom);
  }
  drawGraphs();
  showWhatIsBelow();
}

function showWhatIsBelow() {
  const count = countChangesBelow($("diff"));
  $("more").hidden = count === 0;
  $("more").textContent = `↓ ${plural(count, "more changed line")}`;
}

/** What the search has found, and the steps that pass it and the filter. @param {typeof state} wanted */
function selectSteps({pattern, find}) {
  const found = find.trim() ? search(find.trim()) : undefined;
  const steps = entries.filter(({kind, name, first}) =>
      kind === "step" && (!pattern || name === pattern) && (!found || found.steps.has(first)));
  return {steps, found};
}

/** Without a filter, only one pass shows its steps. @param {Entry[]} steps @param {boolean} isFiltered */
function showList(steps, isFiltered) {
  const nearest = current.kind === "input" ? entries[1] : current, closed = state.closed.split(",");
  const isOpen = (/** @type {Entry} */ pass) =>
      !pass || pass === current.pass || !closed.includes(pass.key) && (isFiltered || pass === nearest);
  const listed = new Set(steps.flatMap(step => isOpen(step.pass) ? [step.pass, step] : [step.pass]));
  list.show(entries.filter(entry => listed.has(entry) || !["pass", "step"].includes(entry.kind)), current);
}

function render() {
  const {steps, found} = selectSteps(state);
  const wanted = entries.find(entry => entry.key === state.step);
  current = wanted ?? entries[0];
  reachable = [entries[0], ...steps, ...entries.slice(entries.indexOf(finalIR))];
  $("notice").textContent =
      wanted ? "" : `There is no step ${state.step}: the last is ${trace.steps.length - 1}. This is the input.`;
  $("found").replaceChildren(...found?.sentences.map(parts => element("div", "", ...parts)) ?? []);
  field("pattern").value = state.pattern;
  field("find").value = state.find;
  field("view").value = state.view;
  $("all-lines").setAttribute("aria-pressed", String(state.lines === "all"));
  $("show-list").setAttribute("aria-pressed", String(state.list === "shown"));
  $("previous").setAttribute("aria-disabled", String(!findNeighbour(-1)));
  $("next").setAttribute("aria-disabled", String(!findNeighbour(1)));
  Object.assign(document.body.dataset, {kind: current.kind, view: state.view, list: state.list});

  showList(steps, Boolean(state.pattern || found));
  showHeading(current);
  showPanes(current, found);
}

/**
 * Changes the state, as a new entry of the browser's history or in place. In a frame, Back belongs to the page
 * around it, which is told the address instead.
 * @param {Partial<typeof state>} change
 */
function go(change, replaces = false) {
  state = {...state, at: "", ...change};
  const defaults = new Map(Object.entries(kDefaults));
  const address = "#" + new URLSearchParams(Object.entries(state).filter(([key, value]) => defaults.get(key) !== value));
  render();
  if (window.parent !== window) window.parent.postMessage({traceAddress: address}, "*");
  else if (replaces) location.replace(location.href.split("#")[0] + address);
  else location.hash = address;
}

/** `#12` is short for `#step=12`. */
function readAddress() {
  const hash = location.hash.slice(1);
  return {...kDefaults, ...Object.fromEntries(new URLSearchParams(hash && !hash.includes("=") ? `step=${hash}` : hash))};
}

/** @param {1 | -1} direction */
function findNeighbour(direction, among = reachable) {
  const position = (/** @type {Entry} */ entry) => entry.kind === "pass" ? entry.first - 0.5 : entry.first;
  const isBeyond = (/** @type {Entry} */ entry) => direction * (position(entry) - position(current)) > 0;
  return direction > 0 ? among.find(isBeyond) : among.findLast(isBeyond);
}

/** @param {Entry | undefined} entry */
function goTo(entry) {
  if (entry) go({step: entry.key});
}

/** @param {Entry | undefined} pass */
function togglePass(pass) {
  if (pass?.kind !== "pass") return;
  const others = state.closed.split(",").filter(key => key && key !== pass.key);
  go({step: pass.key, closed: (list.isOpen(pass) ? [...others, pass.key] : others).join(",")});
}

/** Narrows the list, and goes to its first step unless the current one is in it, or an end is shown. @param {Partial<typeof state>} change */
function narrow(change, replaces = false) {
  const {steps} = selectSteps({...state, ...change});
  const isSearchingEnd = current.first >= finalIR.first && !change.pattern;
  const stays = isSearchingEnd || steps.includes(current) || !steps.length || !Object.values(change).some(Boolean);
  go({...change, step: (stays ? current : steps[0]).key}, replaces);
}

/** @param {number} factor */
function zoomBy(factor) {
  zoom = Math.max(0.25, Math.min(4, zoom * factor));
  drawGraphs();
}

/** @param {(file: {name: string, text: string}) => string} hand Says what it did. */
function handOver(hand) {
  const file = getFile(current), lacksData = current.first < finalIR.first && file.text.includes("dense_resource<");
  $("notice").textContent = hand(file) + (lacksData ? " Constants of the form dense_resource<…> are without their data." : "");
}

/** @type {Record<string, () => void>} By the id of a button. */
const kActions = {
  "previous": () => goTo(findNeighbour(-1)),
  "next": () => goTo(findNeighbour(1)),
  "all-lines": () => go({lines: state.lines === "all" ? "near" : "all"}),
  "show-list": () => go({list: state.list === "shown" ? "hidden" : "shown"}),
  "show-help": () => /** @type {HTMLDialogElement} */ ($("help")).showModal(),
  "zoom-in": () => zoomBy(1.25),
  "zoom-out": () => zoomBy(0.8),
  "more": () => $("diff").scrollBy(0, $("diff").clientHeight * 0.85),
  "save": () => handOver(({name, text}) => {
    saveText(name, text);
    return `Saved as ${name}.`;
  }),
  "copy": () => handOver(({text}) => copyText(text) ? "Copied." : "The browser does not allow copying."),
};

/** @type {Record<string, () => void>} These work wherever the focus is, but in a field. */
const kKeys = {
  "arrowright": kActions["next"], "arrowleft": kActions["previous"],
  "a": kActions["all-lines"], "l": kActions["show-list"], "?": kActions["show-help"],
  "+": kActions["zoom-in"], "-": kActions["zoom-out"],
  "p": () => narrow({pattern: state.pattern || current.kind !== "step" ? "" : current.name}),
  "v": () => go({view: kViews[(kViews.indexOf(state.view) + 1) % kViews.length]}),
  "/": () => {
    go({list: "shown"}, true);
    $("find").focus();
  },
};

/** @type {Record<string, () => void>} These step only where they do not scroll or press something. */
const kSteppingKeys = {
  "arrowdown": () => goTo(findNeighbour(1, list.entries)), "pagedown": kActions["next"], " ": kActions["next"],
  "arrowup": () => goTo(findNeighbour(-1, list.entries)), "pageup": kActions["previous"],
  "enter": () => togglePass(current.pass ?? current),
  "home": () => goTo(reachable[0]), "end": () => goTo(reachable.at(-1)),
};

document.onkeydown = event => {
  const target = /** @type {Element} */ (event.target), key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, dialog")) return;
  const action = kKeys[key] ?? (target.matches("body, #list") ? kSteppingKeys[key] : undefined);
  if (!action) return;
  event.preventDefault();
  action();
};
document.onclick = event => {
  const query = /** @type {Element} */ (event.target).closest("[data-find]")?.getAttribute("data-find");
  if (query && getSelection().isCollapsed) narrow({find: query, pattern: "", list: "shown"});
};
for (const [id, action] of Object.entries(kActions)) $(id).onclick = action;
$("pattern").onchange = () => narrow({pattern: field("pattern").value});
$("find").oninput = () => narrow({find: field("find").value}, Boolean(state.find));
$("find").onkeydown = ({key}) => {
  if (key === "Enter") $("list").focus();
};
$("view").onchange = () => go({view: field("view").value});
$("diff").onscroll = $("diff").onclick = showWhatIsBelow;
window.onresize = () => {
  list.render();
  drawGraphs();
  showWhatIsBelow();
};
window.onhashchange = () => {
  if (JSON.stringify(readAddress()) === JSON.stringify(state)) return;
  state = readAddress();
  render();
};

function fillPatternMenu() {
  const counts = new Map();
  for (const {name} of entries.filter(entry => entry.kind === "step")) counts.set(name, (counts.get(name) ?? 0) + 1);
  $("pattern").append(new Option(`All patterns (${trace.steps.length - 1})`, ""));
  for (const [name, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    $("pattern").append(new Option(`${name} (${count})`, name));
  }
}

document.title = `${trace.title} · minir trace`;
$("title").textContent = trace.title;
$("list").style.setProperty("--digits", `${String(trace.steps.length).length}ch`);
assignAliases(trace.steps);
fillPatternMenu();
state = readAddress();
render();
