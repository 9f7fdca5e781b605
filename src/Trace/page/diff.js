// The text of a step, as a diff. Text from the input only ever becomes text nodes.

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// The positions in a longest increasing run, not necessarily adjacent, of the numbers that are not undefined.
function longestIncreasing(numbers) {
  const ends = [], before = [];  // ends[n] is where the best run of n + 1 numbers ends.
  numbers.forEach((number, position) => {
    if (number === undefined) return;
    let low = 0, high = ends.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      numbers[ends[middle]] < number ? (low = middle + 1) : (high = middle);
    }
    before[position] = ends[low - 1];
    ends[low] = position;
  });
  const run = [];
  for (let position = ends.at(-1); position !== undefined; position = before[position]) run.push(position);
  return run.reverse();
}

// Two lines are the same if their text, op and parent are, so a body that moves to a new op shows as new.
function lineKeys(lines) {
  const counts = new Map();
  return lines.map(line => {
    const key = `${line.op.id} ${line.op.parent?.id} ${line.indent} ${line.text}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${counts.get(key)} ${key}`;
  });
}

// Rows of {line, kind}, where the kind is "same", "removed" or "added".
function diffLines(before, after) {
  const oldPositions = new Map(lineKeys(before).map((key, position) => [key, position]));
  const sources = lineKeys(after).map(key => oldPositions.get(key));
  const rows = [];
  let old = 0, next = 0;
  const catchUp = (oldEnd, nextEnd) => {
    while (old < oldEnd) rows.push({line: before[old++], kind: "removed"});
    while (next < nextEnd) rows.push({line: after[next++], kind: "added"});
  };
  for (const position of longestIncreasing(sources)) {
    catchUp(sources[position], position);
    rows.push({line: after[next++], kind: "same"});
    ++old;
  }
  catchUp(before.length, after.length);
  return rows;
}

const kToken = /"(?:[^"\\]|\\.)*"|affine_map<(?:->|[^>])*>|[%@^#!]?[\w$.]+|\s+|[^]/g;

// Maps are shown by an alias, as in a file. Each keeps the one that it got when it was first shown.
const mapAliases = new Map();
function aliasOf(map) {
  if (!mapAliases.has(map)) mapAliases.set(map, `#map${mapAliases.size || ""}`);
  return mapAliases.get(map);
}
const isMap = token => token.startsWith("affine_map<");

function classifyToken(token, opName) {
  if (token === opName || opName.endsWith("." + token)) return "op";
  if (token[0] === "%") return "value";
  if (token[0] === '"' || token[0] === "@" || isMap(token)) return "literal";
  return /^(tensor|memref|vector|index|(x|\d+x)*([su]?i|b?f)\d+)$/.test(token) ? "type" : "";
}

// `rivalTokens` are those of the same op on the other side, if it is on both. What they lack is marked.
function renderLine({line, kind}, rivalTokens) {
  const node = element("div", `line ${kind}`);
  node.style.setProperty("--indent", `${line.indent}ch`);
  for (const token of line.text.match(kToken)) {
    const differs = rivalTokens && token.trim() && !rivalTokens.has(token);
    const className = classifyToken(token, line.op.record.name) + (differs ? " differs" : "");
    node.append(className ? element("span", className, isMap(token) ? aliasOf(token) : token) : token);
    if (isMap(token)) node.lastChild.title = token;
  }
  return node;
}

// For each side, the tokens on the changed lines of each op.
function collectChangedTokens(rows) {
  const tokens = {removed: new Map(), added: new Map()};
  for (const {line, kind} of rows) {
    if (kind === "same") continue;
    if (!tokens[kind].has(line.op.id)) tokens[kind].set(line.op.id, new Set());
    for (const token of line.text.match(kToken)) tokens[kind].get(line.op.id).add(token);
  }
  return tokens;
}

// Two columns, in which the lines that stay are level with each other.
function renderColumns(rows, tokens) {
  const pairs = [];
  let wasChanged = false;
  for (const row of rows) {
    const isChanged = row.kind !== "same";
    if (!pairs.length || isChanged !== wasChanged) {
      pairs.push(element("div", "pair", element("div", "before"), element("div", "after")));
    }
    wasChanged = isChanged;
    const [before, after] = pairs.at(-1).children;
    if (row.kind !== "added") before.append(renderLine(row, isChanged && tokens.added.get(row.line.op.id)));
    if (row.kind !== "removed") after.append(renderLine(row, isChanged && tokens.removed.get(row.line.op.id)));
  }
  return pairs;
}

function renderAliases(container) {
  const maps = new Set([...container.querySelectorAll("[title]")].map(node => node.title));
  return element("div", "aliases", ...[...maps].map(map => element(
      "span", "", element("span", "literal", aliasOf(map)), ` = ${map.slice("affine_map<".length, -1)}`)));
}

// Shows the changed rows with one around them, or all rows. The rest opens on a click, a page at a time.
function renderDiff(container, rows, showsAll) {
  const kPage = 500;
  const tokens = collectChangedTokens(rows);
  const renderGap = hidden => {
    if (!hidden.length) return [];
    const gap = element("div", "gap", `⋯ ${hidden.length} ${hidden.length === 1 ? "line" : "lines"}`);
    gap.onclick = () =>
        gap.replaceWith(...renderColumns(hidden.slice(0, kPage), tokens), ...renderGap(hidden.slice(kPage)));
    return [gap];
  };

  const isChanged = row => row.kind !== "same";
  const firstChange = Math.max(0, rows.findIndex(isChanged));
  const isWanted = position => showsAll ? position > firstChange - kPage / 2
                                        : rows.slice(Math.max(0, position - 1), position + 2).some(isChanged);
  const runs = [];
  let numShown = 0;
  rows.forEach((row, position) => {
    const isShown = numShown < kPage && isWanted(position);
    numShown += isShown;
    runs.at(-1)?.isShown === isShown ? runs.at(-1).rows.push(row) : runs.push({isShown, rows: [row]});
  });
  container.replaceChildren(...runs.flatMap(run => run.isShown ? renderColumns(run.rows, tokens) : renderGap(run.rows)));
  container.append(renderAliases(container));
  container.classList.toggle("shows-all", showsAll);
  const top = showsAll && container.querySelector(".removed, .added");
  container.scrollTop = top ? top.offsetTop - container.clientHeight / 4 : 0;
}
