// The dataflow around the ops that a step touched, before and after it.
//
// An op with a body is one node, unless the step happened inside it. Values flow downwards.

const kMostNodes = 20;

// The outermost ops that have a changed line. A function that changes along with its body is left aside.
function findTouched(rows) {
  const touched = new Map();
  const changedOps = rows.filter(row => row.kind !== "same").map(row => row.line.op);
  const hasValues = op => op.record.results.length || op.record.uses.length || !op.children.length;
  for (const op of changedOps.some(hasValues) ? changedOps.filter(hasValues) : changedOps) touched.set(op.id, op);
  const isInsideTouched = op => op.parent && (touched.has(op.parent.id) || isInsideTouched(op.parent));
  return new Set(changedOps.filter(op => touched.has(op.id) && !isInsideTouched(op)).map(op => op.id));
}

const shorten = (text, length) => text.length > length ? text.slice(0, length - 1) + "…" : text;
const withoutDialect = name => name.replace(/^\w+\./, "");
const usesWithin = op => [...op.record.uses, ...op.children.flatMap(usesWithin)];

function opNode(op, kind) {
  const {name, results, text} = op.record;
  const body = op.children.map(child => withoutDialect(child.record.name)).filter(each => each !== "yield");
  const value = results.length ? results.map(result => result[0]).join(", ") : text[0].match(/@\S[^(\s]*/)?.[0];
  return {kind, label: name, body: body.join(" "), value, type: results[0]?.[1], tooltip: text[0],
          order: op.order, uses: usesWithin(op)};
}

// Pairs of a style and a text. In a crowded graph the untouched nodes say less, so that all can be larger.
function linesOf({kind, label, body, value, type}, isCrowded) {
  const isBrief = isCrowded && !kind;
  const shownType = isCrowded ? type?.replace(/^tensor<(.*)>$/, "$1") : type;
  const details = isBrief ? [value] : isCrowded ? [value, shownType] : [[value, type].filter(Boolean).join(": ")];
  const lines = [["label", isCrowded ? withoutDialect(label) : label], ["body", body], ...details.map(d => ["", d])];
  return lines.filter(([, text]) => text).map(([style, text]) => [style, shorten(text, isBrief ? 16 : 34)]);
}

// Nodes for the `touched` ops of a snapshot, for what they use, and for who uses them. `neighbours` collects
// the latter two by id or name; those that are in it already are drawn too.
function buildGraph(snapshot, touched, kindOf, neighbours = new Set()) {
  const definitions = new Map(), users = new Map();
  for (const op of snapshot.ops.values()) {
    for (const [name] of op.record.results) definitions.set(name, {op});
    for (const [name, type] of op.record.arguments) definitions.set(name, {owner: op, type});
    for (const name of op.record.uses) users.has(name) ? users.get(name).push(op) : users.set(name, [op]);
  }

  const nodes = new Map(), leftOut = new Set();  // Both by op, or by the name of a block argument.
  const isShown = op => op && (nodes.has(op) || isShown(op.parent));
  const add = (key, makeNode) => {
    if (!nodes.has(key)) nodes.size < kMostNodes ? nodes.set(key, makeNode()) : leftOut.add(key);
  };
  const addOp = (op, kind = "") => isShown(op) || add(op, () => opNode(op, kind));

  for (const op of snapshot.ops.values()) if (touched.has(op.id)) addOp(op, kindOf(op.id));
  // An op that only got a new operand is itself the surroundings of the rewrite.
  const onlyChanges = [...touched].every(id => kindOf(id) === "changed");
  for (const op of [...nodes.keys()].filter(op => onlyChanges || kindOf(op.id) !== "changed")) {
    for (const name of nodes.get(op).uses) neighbours.add(definitions.get(name)?.op?.id ?? name);
    for (const [name] of op.record.results) for (const user of users.get(name) ?? []) neighbours.add(user.id);
  }
  for (const key of neighbours) {
    const {owner, type} = definitions.get(key) ?? {};
    if (snapshot.ops.has(key)) addOp(snapshot.ops.get(key));
    if (owner && !isShown(owner)) {
      add(key, () => ({kind: "", label: key, type, order: owner.order, tooltip: type, uses: [], isArgument: true}));
    }
  }

  // An edge against the order of the text, as in a graph region, is left out so that there is no cycle.
  for (const node of nodes.values()) {
    const sources = node.uses.map(name => nodes.get(definitions.get(name)?.op ?? name));
    node.sources = [...new Set(sources)].filter(source => source && source.order < node.order);
  }
  return {nodes: [...nodes.values()].sort((a, b) => a.order - b.order), numLeftOut: leftOut.size};
}

// Puts the nodes in layers, each as low as its users allow. An edge that spans layers gets a thin waypoint in
// each, so that it passes between their nodes.
function assignLayers(nodes) {
  for (const node of nodes) {
    node.targets = nodes.filter(other => other.sources.includes(node));
    node.layer = Math.max(-1, ...node.sources.map(source => source.layer)) + 1;
  }
  for (const node of [...nodes].reverse()) {
    if (node.targets.length) node.layer = Math.min(...node.targets.map(target => target.layer)) - 1;
  }
  const layers = [], edges = [];
  const place = item => (layers[item.layer] ??= []).push(Object.assign(item, {above: [], below: []})) && item;
  for (const node of nodes) {
    place(node);
    for (const source of node.sources) {
      const path = [source];
      for (let layer = source.layer + 1; layer < node.layer; ++layer) path.push(place({layer, width: 0}));
      path.push(node);
      path.slice(1).forEach((item, i) => (item.above.push(path[i]), path[i].below.push(item)));
      edges.push(path);
    }
  }
  return {layers, edges};
}

// Moves each item towards its neighbours on one side, as far as the others in its layer allow.
function alignLayer(layer, side) {
  const kSpacing = 18;
  const mean = items => items.reduce((sum, item) => sum + item.x, 0) / items.length;
  for (const item of layer) item.wish = item[side].length ? mean(item[side]) : item.x;
  layer.sort((a, b) => a.wish - b.wish);
  let right = -Infinity;
  for (const item of layer) {
    item.x = Math.max(item.wish, right + kSpacing + item.width / 2);
    right = item.x + item.width / 2;
  }
  const drift = layer.reduce((sum, item) => sum + item.x - item.wish, 0) / layer.length;
  for (const item of layer) item.x -= drift;
}

// Makes a long edge straight where it runs along the left or right of the graph.
function straighten(path, layers) {
  const waypoints = path.slice(1, -1);
  for (const [end, outermost] of [[0, Math.min], [-1, Math.max]]) {
    if (!waypoints.every(point => layers[point.layer].at(end) === point)) continue;
    const x = outermost(...waypoints.map(point => point.x));
    for (const point of waypoints) point.x = x;
  }
}

function layOut(graph, isCrowded) {
  const kCharacterWidths = {"label": 9.1, "body": 7.9, "": 7.3}, kLayerGap = 28;
  for (const node of graph.nodes) {
    node.texts = linesOf(node, isCrowded);
    node.width = 20 + Math.max(...node.texts.map(([style, text]) => text.length * kCharacterWidths[style]));
    node.height = 10 + 16 * node.texts.length;
  }
  const {layers, edges} = assignLayers(graph.nodes);
  let top = 0;
  for (const layer of layers) {
    const height = Math.max(...layer.map(item => item.height ?? 0));
    for (const item of layer) Object.assign(item, {x: 0, y: top + height / 2, height: item.height ?? height});
    top += height + kLayerGap;
  }
  for (let round = 0; round < 4; ++round) {
    for (const layer of layers) alignLayer(layer, "above");
    for (const layer of [...layers].reverse()) alignLayer(layer, "below");
  }
  for (const path of edges) straighten(path, layers);
  const items = layers.flat();
  const left = Math.min(...items.map(item => item.x - item.width / 2));
  const right = Math.max(...items.map(item => item.x + item.width / 2));
  const extent = items.length ? {centre: (left + right) / 2, width: right - left, height: top - kLayerGap}
                              : {centre: 0, width: 0, height: 0};
  return {...graph, edges, ...extent};
}

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function drawEdge(path) {
  const kHead = 7;
  const target = path.at(-1);
  const inlets = [...target.above].sort((a, b) => a.x - b.x);
  const inlet = (inlets.indexOf(path.at(-2)) + 0.5) / inlets.length - 0.5;
  const endX = target.x + inlet * target.width * 0.8, endY = target.y - target.height / 2;
  let x = path[0].x, y = path[0].y + path[0].height / 2, shape = `M${x} ${y}`;
  for (const item of path.slice(1)) {
    const [toX, toY] = item === target ? [endX, endY - kHead] : [item.x, item.y - item.height / 2];
    shape += ` C${x} ${(y + toY) / 2} ${toX} ${(y + toY) / 2} ${toX} ${toY}`;
    [x, y] = [toX, toY + item.height];
    if (item !== target) shape += ` V${y}`;
  }
  return [svgElement("path", {class: "edge", d: shape}),
          svgElement("path", {class: "arrowhead", d: `M${endX} ${endY} l-4.5 ${-kHead} h9 z`})];
}

function drawNode({x, y, width, height, kind, texts, tooltip, isArgument}) {
  const top = y - height / 2;
  return svgElement(
      "g", {class: `node ${kind}`}, svgElement("title", {}, tooltip),
      svgElement("rect", {x: x - width / 2, y: top, width, height, rx: isArgument ? height / 2 : 7}),
      ...texts.map(([style, text], i) => svgElement("text", {class: style, x, y: top + 18 + 16 * i}, text)));
}

// The graphs before and after a step, with the same surroundings.
function buildGraphs(before, after, rows) {
  const touched = findTouched(rows), neighbours = new Set();
  const kindOf = id => !before.ops.has(id) ? "added" : after.ops.has(id) ? "changed" : "removed";
  const build = (snapshot, caption) => ({...buildGraph(snapshot, touched, kindOf, neighbours), caption});
  build(after);
  return [build(before, "Before"), build(after, "After")];
}

// Draws each graph into its figure, all at one scale.
function renderGraphs(figures, graphs) {
  let laidOut = graphs.map(graph => layOut(graph, false));
  if (laidOut.some(graph => graph.width > 720)) laidOut = graphs.map(graph => layOut(graph, true));
  const width = Math.max(440, ...laidOut.map(graph => graph.width)) + 8;
  const height = Math.max(230, ...laidOut.map(graph => graph.height)) + 8;
  laidOut.forEach((graph, i) => {
    const svg = figures[i].querySelector("svg");
    svg.setAttribute("viewBox", `${graph.centre - width / 2} ${(graph.height - height) / 2} ${width} ${height}`);
    svg.replaceChildren(...graph.edges.flatMap(drawEdge), ...graph.nodes.map(drawNode));
    figures[i].querySelector("figcaption").textContent =
        graph.caption + (graph.numLeftOut ? ` · ${graph.numLeftOut} more not drawn` : "");
  });
}
