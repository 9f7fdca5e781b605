// Shows the rows of a diff, and texts that are shown whole.
//
// An element with `data-find` can be clicked, to search for that.

/** @typedef {Record<"removed" | "added", Map<number, Set<string>>>} ChangedTokens By side and op. */

const kMap = /affine_map<(?:->|[^>])*>/g;
const kToken = new RegExp(String.raw`"(?:[^"\\]|\\.)*"|${kMap.source}|[%@^#!]?[\w$.]+|\s+|[^]`, "g");

/** @type {Map<string, string>} Maps are shown by an alias, as in a file. */
const mapAliases = new Map();

/** Numbers the maps as they first appear in the trace, so that a link shows everyone the same. @param {Step[]} steps */
function assignAliases(steps) {
  for (const step of steps) {
    for (const part of Object.values(step.ops).flatMap(op => op?.text ?? [])) {
      for (const map of typeof part === "string" ? part.match(kMap) ?? [] : []) {
        if (!mapAliases.has(map)) mapAliases.set(map, `#map${mapAliases.size || ""}`);
      }
    }
  }
}

/** What to search for to follow an op. @param {Op} op */
const queryFor = ({id, record}) =>
    record.results[0]?.[0] ?? (lineage.lines.get(id) ? `line ${lineage.lines.get(id)}` : record.name);

/** @param {string} token @param {Op} op */
function renderToken(token, op) {
  const {record} = op, node = element("span", "", mapAliases.get(token) ?? token);
  if (token === record.name || record.name.endsWith("." + token)) {
    node.className = "op";
    node.dataset.find = queryFor(op);
  } else if (token[0] === "%") {
    node.className = "value";
    node.dataset.find = token;
  } else if (mapAliases.has(token)) {
    node.className = "literal map";
    node.title = token;
  } else if (token[0] === '"' || token[0] === "@") {
    node.className = "literal";
  } else if (/^(tensor|memref|vector|index|(x|\d+x)*([su]?i|b?f)\d+)$/.test(token)) {
    node.className = "type";
  }
  return node;
}

/**
 * @param {Row} row
 * @param {Set<string>} [rivalTokens] Those of the same op on the other side. What they lack is marked.
 */
function renderLine({line, kind, isFound}, rivalTokens) {
  const code = element("span", "code");
  code.style.setProperty("--indent", `${line.indent}ch`);
  for (const token of line.text.match(kToken)) {
    const node = renderToken(token, line.op);
    if (rivalTokens && token.trim() && !rivalTokens.has(token)) node.classList.add("differs");
    code.append(node.className ? node : token);
  }
  const number = element("span", "line-number"), origin = lineage.lines.get(line.op.id);
  if (line.isFirst && origin) {
    number.textContent = String(origin);
    number.dataset.find = `line ${origin}`;
  }
  return element("div", `line ${kind}${isFound ? " found" : ""}`, number, code);
}

/** @param {Row[]} rows */
function collectChangedTokens(rows) {
  /** @type {ChangedTokens} */
  const tokens = {removed: new Map(), added: new Map()};
  for (const {line, kind} of rows) {
    if (kind === "same") continue;
    if (!tokens[kind].has(line.op.id)) tokens[kind].set(line.op.id, new Set());
    for (const token of line.text.match(kToken)) tokens[kind].get(line.op.id).add(token);
  }
  return tokens;
}

/**
 * Cuts `items` wherever the answer of `test` changes.
 * @template T @param {T[]} items @param {(item: T, position: number) => boolean} test
 */
function splitIntoRuns(items, test) {
  /** @type {{passes: boolean, items: T[]}[]} */
  const runs = [];
  items.forEach((item, position) => {
    const passes = test(item, position);
    if (runs.at(-1)?.passes !== passes) runs.push({passes, items: []});
    runs.at(-1).items.push(item);
  });
  return runs;
}

/** Two columns, in which the lines that stay are level. @param {Row[]} rows @param {ChangedTokens} tokens */
function renderColumns(rows, tokens) {
  return splitIntoRuns(rows, isChanged).map(({passes, items}) => {
    /** @type {(other: "removed" | "added") => HTMLElement[]} */
    const renderSide = other => items.filter(row => row.kind !== other).map(
        row => renderLine(row, passes ? tokens[other].get(row.line.op.id) : undefined));
    return element("div", "pair", element("div", "before", ...renderSide("added")),
                   element("div", "after", ...renderSide("removed")));
  });
}

/** Lists the aliases that `container` shows, at its end. @param {HTMLElement} container */
function defineAliases(container) {
  const shown = new Set([...container.querySelectorAll(".map")].map(node => node.getAttribute("title")));
  const definitions = [...mapAliases].filter(([map]) => shown.has(map)).map(([map, alias]) => element(
      "span", "", element("span", "literal", alias), ` = ${map.slice("affine_map<".length, -1)}`));
  container.querySelector(".aliases")?.remove();
  container.append(element("div", "aliases", ...definitions));
}

/**
 * Shows the rows that were changed or found, or all rows. The rest is in folds, which open a page at a time.
 * @param {HTMLElement} container @param {Row[]} rows @param {boolean} showsAll
 * @param {number} margin How many rows to show around a change.
 */
function renderDiff(container, rows, showsAll, margin = 1) {
  const kPage = 500;
  const tokens = collectChangedTokens(rows);
  const leastIndent = rows.filter(isChanged).reduce((least, {line}) => Math.min(least, line.indent), Infinity);
  container.style.setProperty("--least-indent", `${showsAll || leastIndent === Infinity ? 0 : leastIndent}ch`);
  /** @type {(hidden: Row[]) => HTMLElement[]} */
  const renderFold = hidden => {
    if (!hidden.length) return [];
    const numChanged = hidden.filter(isChanged).length;
    const size = `⋯ ${hidden.length} ${hidden.length === 1 ? "line" : "lines"}`;
    const fold = element("button", "fold", size, numChanged ? `, ${numChanged} of them changed` : "");
    fold.dataset.changed = String(numChanged);
    fold.onclick = () => {
      fold.replaceWith(...renderColumns(hidden.slice(0, kPage), tokens), ...renderFold(hidden.slice(kPage)));
      container.style.setProperty("--least-indent", "0ch");
      defineAliases(container);
      container.focus({preventScroll: true});
    };
    return [fold];
  };

  const firstFound = rows.findIndex(row => row.isFound), firstChange = rows.findIndex(isChanged);
  const first = firstChange < 0 ? firstFound : firstChange;
  const wanted = [...rows.keys()].filter(position => showsAll
      ? position > first - kPage / 2
      : rows[position].isFound || rows.slice(Math.max(0, position - margin), position + margin + 1).some(isChanged));
  const shown = new Set(wanted.slice(0, kPage));
  const runs = splitIntoRuns(rows, (_, position) => shown.has(position));
  container.replaceChildren(...runs.flatMap(run => run.passes ? renderColumns(run.items, tokens) : renderFold(run.items)));
  defineAliases(container);
  container.classList.toggle("shows-all", showsAll);
  /** @type {HTMLElement} */
  const target = showsAll ? container.querySelector(firstChange < 0 ? ".found" : ".removed, .added") : null;
  container.scrollTop = target ? target.offsetTop - container.clientHeight / 4 : 0;
}

/**
 * Shows a whole text, marks some of its lines, and scrolls to one of those.
 * @param {HTMLElement} container @param {string[]} lines
 * @param {(text: string, number: number) => boolean} isMarked @param {number} wanted Or else the first.
 */
function renderText(container, lines, isMarked, wanted) {
  const kMostMarks = 1000;
  const marked = [...lines.keys()].filter(i => isMarked(lines[i], i + 1)).slice(0, kMostMarks);
  const marks = new Map([...marked, wanted - 1].filter(i => i in lines).map(i => [i, element("mark", "", lines[i])]));
  container.replaceChildren(...splitIntoRuns([...lines.keys()], i => marks.has(i)).flatMap(
      /** @returns {(Node | string)[]} */
      ({passes, items}) => passes ? items.map(i => marks.get(i)) : [items.map(i => lines[i]).join("")]));
  const target = marks.get(wanted - 1) ?? marks.get(marked[0]);
  target?.classList.add("wanted");
  container.scrollTo(0, target ? target.offsetTop - container.clientHeight / 4 : 0);
}

/** How many changed lines are not wholly above the lower edge of `container`. @param {HTMLElement} container */
function countChangesBelow(container) {
  const edge = container.getBoundingClientRect().bottom + 1;
  const below = [...container.querySelectorAll(".line.removed, .line.added, .fold")].filter(
      node => node.getBoundingClientRect().bottom > edge);
  return below.reduce((sum, node) => sum + Number(node.getAttribute("data-changed") ?? 1), 0);
}
