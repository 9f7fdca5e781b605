// Places the nodes of a graph in layers, and orders each layer so that edges are short.

/**
 * @typedef {object} Box A node, or a point that a long edge passes through.
 * @property {GraphNode} [node]
 * @property {string[][]} texts Pairs of a style and a text.
 * @property {number} layer
 * @property {number} x Of the centre.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {Box[]} above
 * @property {Box[]} below
 *
 * @typedef {{boxes: Box[], edges: Box[][], centre: number, width: number, height: number}} Layout
 */

/** @param {string} text @param {number} length */
const shorten = (text, length) => text.length > length ? text.slice(0, length - 1) + "…" : text;

/**
 * In a crowded graph the untouched nodes say less.
 * @param {GraphNode} node @param {boolean} isCrowded
 */
function linesOf({kind, label, body, value, type}, isCrowded) {
  const isBrief = isCrowded && !kind;
  const shownType = isCrowded ? type?.replace(/^tensor<(.*)>$/, "$1") : type;
  const details = isBrief ? [value] : [[value, shownType].filter(Boolean).join(": ")];
  const lines = [["label", isCrowded ? withoutDialect(label) : label], ["body", body], ...details.map(d => ["", d])];
  return lines.filter(([, text]) => text).map(([style, text]) => [style, shorten(text, isBrief ? 16 : 34)]);
}

/** @param {number} layer @param {string[][]} texts @param {GraphNode} [node] @returns {Box} */
function makeBox(layer, texts = [], node = undefined) {
  /** @type {Record<string, number>} */
  const kCharacterWidths = {"label": 9.1, "body": 7.9, "": 7.9};
  const width = Math.max(0, ...texts.map(([style, text]) => 20 + text.length * kCharacterWidths[style]));
  return {node, texts, layer, x: 0, y: 0, width, height: node ? 10 + 16 * texts.length : 0, above: [], below: []};
}

/**
 * Puts each node as low as its users allow. An edge that spans layers gets a thin waypoint in each, so that it
 * passes between their nodes.
 * @param {GraphNode[]} nodes @param {boolean} isCrowded
 */
function assignLayers(nodes, isCrowded) {
  /** @type {Map<GraphNode, Box>} */
  const boxes = new Map();
  for (const node of nodes) {
    const layer = Math.max(-1, ...node.sources.map(source => boxes.get(source).layer)) + 1;
    boxes.set(node, makeBox(layer, linesOf(node, isCrowded), node));
  }
  for (const node of [...nodes].reverse()) {
    const targets = nodes.filter(other => other.sources.includes(node));
    if (targets.length) boxes.get(node).layer = Math.min(...targets.map(target => boxes.get(target).layer)) - 1;
  }
  const edges = nodes.flatMap(node => node.sources.map(source => {
    const path = [boxes.get(source)], target = boxes.get(node);
    while (path.at(-1).layer + 1 < target.layer) path.push(makeBox(path.at(-1).layer + 1));
    path.push(target);
    path.slice(1).forEach((box, i) => {
      box.above.push(path[i]);
      path[i].below.push(box);
    });
    return path;
  }));
  /** @type {Box[][]} */
  const layers = [];
  for (const box of new Set([...boxes.values(), ...edges.flat()])) {
    layers[box.layer] ??= [];
    layers[box.layer].push(box);
  }
  return {layers, edges};
}

/**
 * Moves each box towards its neighbours on one side, as far as the others in its layer allow.
 * @param {Box[]} layer @param {"above" | "below"} side
 */
function alignLayer(layer, side) {
  const kSpacing = 18;
  const mean = (/** @type {number[]} */ numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
  const wishes = new Map(layer.map(box => [box, box[side].length ? mean(box[side].map(other => other.x)) : box.x]));
  layer.sort((a, b) => wishes.get(a) - wishes.get(b));
  let right = -Infinity;
  for (const box of layer) {
    box.x = Math.max(wishes.get(box), right + kSpacing + box.width / 2);
    right = box.x + box.width / 2;
  }
  const drift = mean(layer.map(box => box.x - wishes.get(box)));
  for (const box of layer) box.x -= drift;
}

/**
 * Makes a long edge straight where it runs along the left or right of the graph.
 * @param {Box[]} path @param {Box[][]} layers
 */
function straighten(path, layers) {
  const waypoints = path.slice(1, -1);
  for (const {end, outermost} of [{end: 0, outermost: Math.min}, {end: -1, outermost: Math.max}]) {
    if (!waypoints.every(point => layers[point.layer].at(end) === point)) continue;
    const x = outermost(...waypoints.map(point => point.x));
    for (const point of waypoints) point.x = x;
  }
}

/** @param {Graph} graph @param {boolean} isCrowded @returns {Layout} */
function layOut(graph, isCrowded) {
  const kLayerGap = 22;
  const {layers, edges} = assignLayers(graph.nodes, isCrowded);
  if (!layers.length) return {boxes: [], edges, centre: 0, width: 0, height: 0};
  let top = 0;
  for (const layer of layers) {
    const height = Math.max(...layer.map(box => box.height));
    for (const box of layer) Object.assign(box, {y: top + height / 2, height: box.height || height});
    top += height + kLayerGap;
  }
  for (let round = 0; round < 4; ++round) {
    for (const layer of layers) alignLayer(layer, "above");
    for (const layer of [...layers].reverse()) alignLayer(layer, "below");
  }
  for (const path of edges) straighten(path, layers);
  const boxes = layers.flat();
  const left = Math.min(...boxes.map(box => box.x - box.width / 2));
  const right = Math.max(...boxes.map(box => box.x + box.width / 2));
  return {boxes: boxes.filter(box => box.node), edges, centre: (left + right) / 2, width: right - left,
          height: top - kLayerGap};
}
