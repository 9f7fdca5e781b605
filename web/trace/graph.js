// The dataflow around the ops that a step touched, before and after it.
//
// An op with a body is one node, unless the step happened inside it. Values flow downwards.

/**
 * @typedef {object} GraphNode
 * @property {string} kind "added", "removed", "changed", or "" for an op that the step left alone.
 * @property {string} label
 * @property {string} [body]
 * @property {string} [value]
 * @property {string} [type]
 * @property {string} tooltip
 * @property {string} query What a click searches for.
 * @property {number} order
 * @property {string[]} uses
 * @property {boolean} [isArgument]
 * @property {GraphNode[]} [sources]
 *
 * @typedef {{nodes: GraphNode[], numLeftOut: number, caption?: string}} Graph
 */

const kMostNodes = 20;

/**
 * The outermost ops that have a changed line. A function that changes along with its body is left aside.
 * @param {Row[]} rows
 */
function findTouched(rows) {
  const touched = new Map();
  const changedOps = rows.filter(isChanged).map(row => row.line.op);
  const hasValues = (/** @type {Op} */ op) => op.record.results.length || op.record.uses.length || !op.children.length;
  for (const op of changedOps.some(hasValues) ? changedOps.filter(hasValues) : changedOps) touched.set(op.id, op);
  /** @type {(op: Op) => boolean} */
  const isInsideTouched = op => op.parent && (touched.has(op.parent.id) || isInsideTouched(op.parent));
  return new Set(changedOps.filter(op => touched.has(op.id) && !isInsideTouched(op)).map(op => op.id));
}

/** @param {string} name */
const withoutDialect = name => name.replace(/^\w+\./, "");
/** @type {(op: Op) => string[]} */
const usesWithin = op => [...op.record.uses, ...op.children.flatMap(usesWithin)];

/** @param {Op} op @param {string} kind @returns {GraphNode} */
function opNode(op, kind) {
  const {name, results} = op.record, text = String(op.record.text[0]);
  const body = op.children.map(child => withoutDialect(child.record.name)).filter(each => each !== "yield");
  const value = results.length ? results.map(result => result[0]).join(", ") : text.match(/@\S[^(\s]*/)?.[0];
  return {kind, label: name, body: body.join(" "), value, type: results[0]?.[1], tooltip: text,
          query: queryFor(op), order: op.order, uses: usesWithin(op)};
}

/**
 * Nodes for the `touched` ops of a snapshot, for what they use, and for who uses them.
 * @param {Snapshot} snapshot @param {Set<number>} touched @param {(id: number) => string} kindOf
 * @param {Set<number | string>} neighbours Collects the latter two by id or name. Those in it already are drawn too.
 * @returns {Graph}
 */
function buildGraph(snapshot, touched, kindOf, neighbours = new Set()) {
  const definitions = new Map(), users = new Map();
  for (const op of snapshot.ops.values()) {
    for (const [name] of op.record.results) definitions.set(name, {op});
    for (const [name, type] of op.record.arguments) definitions.set(name, {owner: op, type});
    for (const name of op.record.uses) addTo(users, name, op);
  }

  const nodes = new Map(), leftOut = new Set();  // Both by op, or by the name of a block argument.
  /** @type {(op: Op) => boolean} */
  const isShown = op => op && (nodes.has(op) || isShown(op.parent));
  /** @type {(key: unknown, makeNode: () => GraphNode) => void} */
  const add = (key, makeNode) => {
    if (nodes.has(key)) return;
    if (nodes.size < kMostNodes) nodes.set(key, makeNode());
    else leftOut.add(key);
  };
  /** @type {(op: Op, kind?: string) => void} */
  const addOp = (op, kind = "") => {
    if (!isShown(op)) add(op, () => opNode(op, kind));
  };

  for (const op of snapshot.ops.values()) if (touched.has(op.id)) addOp(op, kindOf(op.id));
  // An op that only got a new operand is itself the surroundings of the rewrite.
  const onlyChanges = [...touched].every(id => kindOf(id) === "changed");
  for (const op of [...nodes.keys()].filter(op => onlyChanges || kindOf(op.id) !== "changed")) {
    for (const name of nodes.get(op).uses) neighbours.add(definitions.get(name)?.op?.id ?? name);
    for (const [name] of op.record.results) for (const user of users.get(name) ?? []) neighbours.add(user.id);
  }
  for (const key of neighbours) {
    const {owner, type} = definitions.get(key) ?? {};
    if (typeof key === "number") {
      if (snapshot.ops.has(key)) addOp(snapshot.ops.get(key));
    } else if (owner && !isShown(owner)) {
      add(key, () => ({kind: "", label: key, query: key, type, order: owner.order, tooltip: type, uses: [],
                       isArgument: true}));
    }
  }

  // An edge against the order of the text, as in a graph region, is left out so that there is no cycle.
  for (const node of nodes.values()) {
    const sources = node.uses.map((/** @type {string} */ name) => nodes.get(definitions.get(name)?.op ?? name));
    node.sources = [...new Set(sources)].filter(source => source && source.order < node.order);
  }
  return {nodes: [...nodes.values()].sort((a, b) => a.order - b.order), numLeftOut: leftOut.size};
}

/**
 * The graphs before and after a step, with the same surroundings.
 * @param {Snapshot} before @param {Snapshot} after @param {Row[]} rows @returns {Graph[]}
 */
function buildGraphs(before, after, rows) {
  const touched = findTouched(rows), neighbours = new Set();
  const kindOf = (/** @type {number} */ id) => !before.ops.has(id) ? "added" : after.ops.has(id) ? "changed" : "removed";
  buildGraph(after, touched, kindOf, neighbours);
  return [{...buildGraph(before, touched, kindOf, neighbours), caption: "Before"},
          {...buildGraph(after, touched, kindOf, neighbours), caption: "After"}];
}

/** The first few ops of the input. @param {Snapshot} input @returns {Graph} */
function buildOpeningGraph(input) {
  const ops = [...input.ops.values()];
  const body = ops.find(op => op.children.some(child => child.record.results.length))?.children ?? ops.slice(1);
  const users = body.filter(op => op.record.uses.length), drawn = users.slice(0, 8);
  return {...buildGraph(input, new Set(drawn.map(op => op.id)), () => ""),
          caption: drawn.length < users.length ? "How the dataflow starts" : "Dataflow"};
}
