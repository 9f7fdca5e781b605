// Shows the rows of a diff. Text from the input only ever becomes text nodes.
//
// An element with `data-find` can be clicked, to search for that.

/** @typedef {Record<"removed" | "added", Map<number, Set<string>>>} ChangedTokens By side and op. */

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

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

/** What to search for to follow an op. @param {OpRecord} record */
const queryFor = ({results, line, name}) => results[0]?.[0] ?? (line ? `line ${line}` : name);

/** @param {string} token @param {OpRecord} record */
function renderToken(token, record) {
  const node = element("span", "", mapAliases.get(token) ?? token);
  if (token === record.name || record.name.endsWith("." + token)) {
    node.className = "op";
    node.dataset.find = queryFor(record);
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
function renderLine({line, kind}, rivalTokens) {
  const code = element("span", "code");
  code.style.setProperty("--indent", `${line.indent}ch`);
  for (const token of line.text.match(kToken)) {
    const node = renderToken(token, line.op.record);
    if (rivalTokens && token.trim() && !rivalTokens.has(token)) node.classList.add("differs");
    code.append(node.className ? node : token);
  }
  const number = element("span", "line-number");
  if (line.isFirst && line.op.record.line) {
    number.textContent = String(line.op.record.line);
    number.dataset.find = `line ${line.op.record.line}`;
  }
  return element("div", `line ${kind}`, number, code);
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
 * Shows the changed rows with one around them, or all rows. The rest is in folds, which open a page at a time.
 * @param {HTMLElement} container @param {Row[]} rows @param {boolean} showsAll
 */
function renderDiff(container, rows, showsAll) {
  const kPage = 500;
  const tokens = collectChangedTokens(rows);
  /** @type {(hidden: Row[]) => HTMLElement[]} */
  const renderFold = hidden => {
    if (!hidden.length) return [];
    const numChanged = hidden.filter(isChanged).length;
    const size = `⋯ ${hidden.length} ${hidden.length === 1 ? "line" : "lines"}`;
    const fold = element("button", "fold", size, numChanged ? `, ${numChanged} of them changed` : "");
    fold.dataset.changed = String(numChanged);
    fold.onclick = () => {
      fold.replaceWith(...renderColumns(hidden.slice(0, kPage), tokens), ...renderFold(hidden.slice(kPage)));
      defineAliases(container);
      container.focus({preventScroll: true});
    };
    return [fold];
  };

  const firstChange = Math.max(0, rows.findIndex(isChanged));
  const wanted = [...rows.keys()].filter(position => showsAll
      ? position > firstChange - kPage / 2
      : rows.slice(Math.max(0, position - 1), position + 2).some(isChanged));
  const shown = new Set(wanted.slice(0, kPage));
  const runs = splitIntoRuns(rows, (_, position) => shown.has(position));
  container.replaceChildren(...runs.flatMap(run => run.passes ? renderColumns(run.items, tokens) : renderFold(run.items)));
  defineAliases(container);
  container.classList.toggle("shows-all", showsAll);
  /** @type {HTMLElement} */
  const first = showsAll ? container.querySelector(".removed, .added") : null;
  container.scrollTop = first ? first.offsetTop - container.clientHeight / 4 : 0;
}

/** How many changed lines are not wholly above the lower edge of `container`. @param {HTMLElement} container */
function countChangesBelow(container) {
  const edge = container.getBoundingClientRect().bottom + 1;
  const below = [...container.querySelectorAll(".line.removed, .line.added, .fold")].filter(
      node => node.getBoundingClientRect().bottom > edge);
  return below.reduce((sum, node) => sum + Number(node.getAttribute("data-changed") ?? 1), 0);
}
