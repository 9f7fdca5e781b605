// The page. All that it shows follows from `state`, which the address holds, so links, reloading and Back work.

/**
 * @typedef {object} Trace
 * @property {string} title
 * @property {Step[]} steps The first is the input.
 * @property {Record<string, string>} source The lines of the input file at which ops start.
 * @property {Record<string, string>} passes Their descriptions.
 * @property {string} failedPass
 * @property {string} output
 * @property {boolean} isOutputElided
 */

const $ = (/** @type {string} */ id) => document.getElementById(id);
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ ($(id));
const plural = (/** @type {number} */ count, /** @type {string} */ noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Trace} */
const trace = JSON.parse($("data").textContent);
const timeline = new Timeline(trace.steps), lineage = new Lineage(trace.steps);
const entries = listEntries(trace.steps, trace.failedPass ? `IR after the failure of ${trace.failedPass}` : "output");
const list = new EntryList($("list"), entry => go({step: entry.key}));

const kDefaults = {step: "0", pattern: "", find: "", lines: "near", view: "both", list: "shown"};
const kViews = ["both", "graphs", "text"];
let state = kDefaults;
/** The entry that is shown, and those that Previous and Next reach. */
let current = entries[0], reachable = entries;
let zoom = 1, drawGraphs = () => {};

/** @param {Entry} entry */
function showHeading({kind, name, first, last}) {
  const step = trace.steps[first];
  const about = {
    input: () => `${plural(lineage.effects[0].added.length, "op")}. Click a line number, op or value to follow it.`,
    pass: () => `${trace.passes[name] || "A pass"}: ${plural(last - first + 1, "step")}, shown as one.`,
    step: () => `${purposeOf(name) || (trace.passes[name] ? `${trace.passes[name]}.` : "")} ${lineage.describe(first)}`,
    output: () => "The final IR as it is printed" + (trace.isOutputElided ? ", but without its large constants." : "."),
  };
  $("name").textContent = name;
  $("about").textContent = about[kind]().trim();
  $("counter").textContent = `${Math.min(last, trace.steps.length - 1)} / ${trace.steps.length - 1}`;
  $("source").hidden = kind !== "step" || !step.line;
  if (!$("source").hidden) {
    $("source").dataset.find = `line ${step.line}`;
    $("source").replaceChildren(element("b", "", `line ${step.line}`), " ", trace.source[step.line] ?? step.op);
  }
}

/** @param {Entry} entry */
function showPanes({kind, first, last}) {
  drawGraphs = () => {};
  if (kind === "output") {
    $("output").textContent = trace.output;
  } else if (kind === "input") {
    const input = timeline.snapshot(0);
    renderDiff($("diff"), input.lines.map(line => ({line, kind: "same"})), true);
    drawGraphs = () => renderGraphs([$("after")], [buildOpeningGraph(input)], zoom);
  } else {
    const before = timeline.snapshot(first - 1), after = timeline.snapshot(last);
    const rows = diffLines(before.lines, after.lines);
    renderDiff($("diff"), rows, state.lines === "all");
    drawGraphs = () => renderGraphs([$("before"), $("after")], buildGraphs(before, after, rows), zoom);
  }
  drawGraphs();
  showWhatIsBelow();
}

function showWhatIsBelow() {
  const count = countChangesBelow($("diff"));
  $("more").hidden = count === 0;
  $("more").textContent = `↓ ${plural(count, "more changed line")}`;
}

/** The steps that pass the filter and the search, and a word on them. @param {typeof state} wanted */
function selectSteps({pattern, find}) {
  const found = find.trim() ? lineage.search(find.trim()) : undefined;
  const steps = entries.filter(({kind, name, first}) =>
      kind === "step" && (!pattern || name === pattern) && (!found || found.steps.has(first)));
  const ends = found?.survivors?.slice(0, 3).map(({name, results}) => `${results[0]?.[0] ?? ""} ${name}`.trim());
  const fate = !ends ? "" : ends.length ? ` It ends as ${ends.join(", ")}.` : " Nothing is left of it.";
  return {steps, summary: found ? `${plural(steps.length, "step")} for ${find.trim()}.${fate}` : ""};
}

function render() {
  const {steps, summary} = selectSteps(state), isFiltered = Boolean(state.pattern || summary);
  const wanted = entries.find(entry => entry.key === state.step);
  current = wanted ?? entries[0];
  reachable = isFiltered ? steps : entries.filter(entry => entry.kind !== "pass");
  $("notice").textContent =
      wanted ? "" : `There is no step ${state.step}: the last is ${trace.steps.length - 1}. This is the input.`;
  $("found").textContent = summary;
  field("pattern").value = state.pattern;
  field("find").value = state.find;
  field("view").value = state.view;
  $("all-lines").setAttribute("aria-pressed", String(state.lines === "all"));
  $("show-list").setAttribute("aria-pressed", String(state.list === "shown"));
  $("previous").setAttribute("aria-disabled", String(!findNeighbour(-1)));
  $("next").setAttribute("aria-disabled", String(!findNeighbour(1)));
  Object.assign(document.body.dataset, {kind: current.kind, view: state.view, list: state.list});

  // Without a filter, only one pass shows its steps.
  const openPass = current.kind === "input" ? entries[1] : current.pass ?? current;
  const listed = new Set(steps.filter(step => isFiltered || !step.pass || step.pass === openPass));
  for (const step of steps) listed.add(step.pass);
  list.show(entries.filter(entry => listed.has(entry) || entry.kind === "input" || entry.kind === "output"), current);
  showHeading(current);
  showPanes(current);
}

/** Changes the state, as a new entry of the browser's history or in place. @param {Partial<typeof state>} change */
function go(change, replaces = false) {
  state = {...state, ...change};
  const defaults = new Map(Object.entries(kDefaults));
  const address = "#" + new URLSearchParams(Object.entries(state).filter(([key, value]) => defaults.get(key) !== value));
  render();
  if (replaces) location.replace(location.href.split("#")[0] + address);
  else location.hash = address;
}

/** `#12` is short for `#step=12`. */
function readAddress() {
  const hash = location.hash.slice(1);
  return {...kDefaults, ...Object.fromEntries(new URLSearchParams(hash && !hash.includes("=") ? `step=${hash}` : hash))};
}

/** @param {1 | -1} direction */
function findNeighbour(direction) {
  const here = current.kind === "pass" ? current.first - 0.5 : current.first;
  return direction > 0 ? reachable.find(entry => entry.first > here) : reachable.findLast(entry => entry.first < here);
}

/** @param {Entry | undefined} entry */
function goTo(entry) {
  if (entry) go({step: entry.key});
}

/** Narrows the list, and goes to its first step unless the current one is in it. @param {Partial<typeof state>} change */
function narrow(change, replaces = false) {
  const {steps} = selectSteps({...state, ...change});
  const stays = steps.includes(current) || !steps.length || !Object.values(change).some(Boolean);
  go({...change, step: (stays ? current : steps[0]).key}, replaces);
}

/** @param {number} factor */
function zoomBy(factor) {
  zoom = Math.max(0.25, Math.min(4, zoom * factor));
  drawGraphs();
}

function saveOutput() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([trace.output], {type: "text/plain"}));
  link.download = "output.mlir";
  link.click();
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
  "save": saveOutput,
  "copy": () => {
    getSelection().selectAllChildren($("output"));
    document.execCommand("copy");
  },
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
  "arrowdown": kActions["next"], "pagedown": kActions["next"], " ": kActions["next"],
  "arrowup": kActions["previous"], "pageup": kActions["previous"],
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
