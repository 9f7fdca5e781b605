// The page: which step is shown, the list of steps, and the keys. The address remembers the step.

const $ = id => document.getElementById(id);
const {title, steps} = JSON.parse($("data").textContent);
const ir = new History(steps);
const kViews = ["both", "graphs", "text"];

let current = 0;
let listed = [...steps.keys()];  // The steps that pass the filter.
let showsAllLines = false;

// The debug name of a class comes with its namespaces.
const nameOf = step => step.name.replace(/^(\w+::|\(anonymous namespace\)::|\{anonymous\}::)+/, "");

function showInput() {
  const input = ir.snapshot(0);
  const ops = [...input.ops.values()];
  const body = ops.find(op => op.children.some(child => child.record.results.length))?.children ?? ops.slice(1);
  renderDiff($("diff"), input.lines.map(line => ({line, kind: "same"})), true);
  const users = body.filter(op => op.record.uses.length), drawn = users.slice(0, 8);
  const graph = buildGraph(input, new Set(drawn.map(op => op.id)), () => "");
  $("before").querySelector("svg").replaceChildren();
  renderGraphs([$("after")], [{...graph, caption: drawn.length < users.length ? "How the dataflow starts" : "Dataflow"}]);
  $("where").textContent = `${ops.length} ops, before any rewrite`;
}

function showRewrite(index) {
  const before = ir.snapshot(index - 1), after = ir.snapshot(index);
  const rows = diffLines(before.lines, after.lines);
  renderDiff($("diff"), rows, showsAllLines);
  renderGraphs([$("before"), $("after")], buildGraphs(before, after, rows));
  const {op, line, pass} = steps[index];
  $("where").textContent =
      [op && `on ${op}`, line && `from line ${line}`, pass && `in ${pass}`].filter(Boolean).join("  ·  ");
}

const rowHeight = () => 1.9 * parseFloat(getComputedStyle(document.documentElement).fontSize);

// Only the rows in sight exist, so that a long trace scrolls as well as a short one.
function renderList() {
  const height = rowHeight();
  $("rows").style.height = `${listed.length * height}px`;
  const first = Math.floor($("list").scrollTop / height);
  const inSight = listed.slice(first, first + Math.ceil($("list").clientHeight / height) + 1);
  $("rows").replaceChildren(...inSight.map((index, i) => {
    const row = element("div", index === current ? "row current" : "row", element("span", "number", index),
                        element("span", "name", nameOf(steps[index])));
    row.classList.toggle("minor", steps[index].name === "erase dead op");
    row.style.top = `${(first + i) * height}px`;
    row.title = steps[index].name;
    row.onclick = () => show(index);
    return row;
  }));
}

function revealCurrentRow() {
  const list = $("list"), height = rowHeight(), top = listed.indexOf(current) * height;
  $("rows").style.height = `${listed.length * height}px`;
  if (top < list.scrollTop || top + height > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 2;
  }
  renderList();
}

function show(index) {
  current = index;
  document.body.classList.toggle("is-input", index === 0);
  index === 0 ? showInput() : showRewrite(index);
  $("name").textContent = nameOf(steps[index]);
  $("counter").textContent = `${index} / ${steps.length - 1}`;
  $("progress").firstChild.style.width = `${100 * index / Math.max(1, steps.length - 1)}%`;
  $("previous").disabled = index === listed[0];
  $("next").disabled = index === listed.at(-1);
  revealCurrentRow();
  history.replaceState(null, "", `#${index}`);
}

function move(distance) {
  show(listed[Math.max(0, Math.min(listed.length - 1, listed.indexOf(current) + distance))]);
}

// The empty name lets all steps through.
function filterBy(name) {
  $("filter").value = name;
  listed = [...steps.keys()].filter(index => !name || (index > 0 && steps[index].name === name));
  show(listed.find(index => index >= current) ?? listed.at(-1));
}

function showStepOfAddress() {
  const index = Number(location.hash.slice(1));
  current = steps[index] ? index : 0;
  filterBy("");
}

function fillFilter() {
  const counts = new Map();
  for (const step of steps.slice(1)) counts.set(step.name, (counts.get(step.name) ?? 0) + 1);
  $("filter").append(new Option(`All patterns (${steps.length - 1})`, ""));
  for (const [name, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    $("filter").append(new Option(`${nameOf({name})} (${count})`, name));
  }
}

const kKeys = {
  "arrowright": () => move(1), "arrowdown": () => move(1), "pagedown": () => move(1), " ": () => move(1),
  "arrowleft": () => move(-1), "arrowup": () => move(-1), "pageup": () => move(-1),
  "home": () => move(-Infinity), "end": () => move(Infinity),
  "p": () => filterBy($("filter").value || current === 0 ? "" : steps[current].name),
  "a": () => ((showsAllLines = !showsAllLines), show(current)),
  "v": () => (document.body.dataset.view = kViews[(kViews.indexOf(document.body.dataset.view) + 1) % 3]),
  "l": () => (document.body.classList.toggle("no-list"), revealCurrentRow()),
};

document.onkeydown = event => {
  const action = kKeys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target === $("filter")) return;
  event.preventDefault();
  action();
};
$("filter").onchange = () => (filterBy($("filter").value), $("filter").blur());
$("previous").onclick = () => move(-1);
$("next").onclick = () => move(1);
$("list").onscroll = window.onresize = renderList;
window.onhashchange = showStepOfAddress;

document.title = `${title} · minir trace`;
document.body.dataset.view = kViews[0];
$("title").textContent = title;
$("rows").style.setProperty("--digits", `${String(steps.length).length}ch`);
fillFilter();
showStepOfAddress();
