// Places the nodes of a graph in layers, and orders each layer so that edges are short. The playground draws
// control flow with it too.

/**
 * @template [N=unknown]
 * @typedef {object} Box A node, or a point that a long edge passes through.
 * @property {N} [node]
 * @property {string[][]} texts Pairs of a style and a text.
 * @property {number} layer
 * @property {number} x Of the centre.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {Box<N>[]} above
 * @property {Box<N>[]} below
 */

/** @template N @param {number} layer @param {string[][]} texts @param {N} [node] @returns {Box<N>} */
function makeBox(layer, texts = [], node = undefined) {
  const width = texts.reduce((most, [style, text]) => Math.max(most, 20 + text.length * (style === "label" ? 9.1 : 7.9)), 0);
  return {node, texts, layer, x: 0, y: 0, width, height: node ? 10 + 16 * texts.length : 0, above: [], below: []};
}

/**
 * Puts each node as low as its users allow. An edge that spans layers gets a thin waypoint in each, so that it
 * passes between their nodes.
 * @template {{sources?: N[]}} N @param {N[]} nodes @param {(node: N) => string[][]} getTexts
 */
function assignLayers(nodes, getTexts) {
  /** @type {Map<N, Box<N>>} */
  const boxes = new Map();
  for (const node of nodes) {
    const layer = Math.max(-1, ...node.sources.map(source => boxes.get(source).layer)) + 1;
    boxes.set(node, makeBox(layer, getTexts(node), node));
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
  /** @type {Box<N>[][]} */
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

/**
 * The edges come in the order of the nodes and their sources, each as the boxes that it passes from top to bottom.
 * @template {{sources?: N[]}} N
 * @param {N[]} nodes Each after its sources.
 * @param {(node: N) => string[][]} getTexts @param {number} layerGap
 */
function layOut(nodes, getTexts, layerGap) {
  const {layers, edges} = assignLayers(nodes, getTexts);
  if (!layers.length) return {boxes: [], edges, centre: 0, width: 0, height: 0};
  let top = 0;
  for (const layer of layers) {
    const height = Math.max(...layer.map(box => box.height));
    for (const box of layer) Object.assign(box, {y: top + height / 2, height: box.height || height});
    top += height + layerGap;
  }
  for (let round = 0; round < 4; ++round) {
    for (const box of layers.flat()) box.x /= 4;  // Or parts that push each other aside would drift ever further apart.
    for (const layer of layers) alignLayer(layer, "above");
    for (const layer of [...layers].reverse()) alignLayer(layer, "below");
  }
  for (const path of edges) straighten(path, layers);
  const boxes = layers.flat();
  const left = Math.min(...boxes.map(box => box.x - box.width / 2));
  const right = Math.max(...boxes.map(box => box.x + box.width / 2));
  return {boxes: boxes.filter(box => box.node), edges, centre: (left + right) / 2, width: right - left,
          height: top - layerGap};
}
