// Draws the graphs that --view-cfg prints for Graphviz, with the trace's layout.
//
// That layout wants a graph without cycles. So the blocks are put in reverse postorder, and an edge that goes against
// it is laid out from its target, with the arrowhead at the upper end.

/**
 * @typedef {object} Block
 * @property {string[][]} texts
 * @property {boolean} isUnreachable
 * @property {Block[]} sources
 * @property {Edge[]} edges One for each of the sources.
 *
 * @typedef {{from: Block, to: Block, label: string, isDashed: boolean}} Edge
 */

const kMostBlocks = 300;

/** The lines of a label, as src/Scalar/ViewCFG.cpp escapes them. @param {string} label */
const readLines = label => label.split("<br/>").slice(0, -1).map(
    line => line.replace(/&#(\d+);|\\(\\)/g, (_, code, backslash) => backslash ?? String.fromCharCode(code)));

/** @param {string} cluster The text of one function. */
function readGraph(cluster) {
  /** @type {Map<string, Block>} */
  const blocks = new Map();
  for (const [, name, grey, table] of cluster.matchAll(/^ +(\w+) \[(fontcolor)?[^<\n]*<<table(.*)/gm)) {
    const cells = [...table.matchAll(/<td[^>]*>(.*?)<\/td>/g)];
    const texts = cells.flatMap(([, cell], i) => readLines(cell).map(line => [["label", "body", "fact"][i], line]));
    blocks.set(name, {texts, isUnreachable: Boolean(grey), sources: [], edges: []});
  }
  const edges = [...cluster.matchAll(/^ +(\w+) -> (\w+)(?: \[label = " (\w*)"(, style)?)?/gm)].map(
      ([, from, to, label = "", style]) => ({from: blocks.get(from), to: blocks.get(to), label, isDashed: Boolean(style)}));
  return {title: readLines(cluster.match(/label = <(.*)>;/)[1]).join(" "), blocks: [...blocks.values()], edges};
}

/** @param {Block[]} blocks @param {Edge[]} edges */
function sortInReversePostorder(blocks, edges) {
  /** @type {Block[]} */
  const order = [];
  const seen = new Set();
  /** @type {(block: Block) => void} */
  const visit = block => {
    if (seen.has(block)) return;
    seen.add(block);
    for (const edge of edges.filter(each => each.from === block).reverse()) visit(edge.to);
    order.unshift(block);
  };
  blocks.forEach(visit);
  return order;
}

/**
 * Where a path meets the box at one of its ends. The paths there are spread out, in the order of their next boxes.
 * @param {Box<Block>[]} path @param {Box<Block>[][]} paths @param {0 | -1} end
 */
function findPort(path, paths, end) {
  const box = path.at(end), next = end ? -2 : 1;
  const sharers = paths.filter(other => other.at(end) === box).sort((a, b) => a.at(next).x - b.at(next).x);
  const share = (sharers.indexOf(path) + 0.5) / sharers.length - 0.5;
  return [box.x + share * Math.min(box.width, 120 * sharers.length), box.y + (end ? -box.height : box.height) / 2];
}

/** @param {Edge} edge @param {string} shape @param {number[]} start @param {number[]} tip @param {boolean} goesUp */
function drawArrow({label, isDashed}, shape, [x, y], tip, goesUp) {
  return [svgElement("path", {class: isDashed ? "edge back" : "edge", d: shape}),
          svgElement("path", {class: "arrowhead", d: `M${tip} l-4.5 ${goesUp ? 8 : -8} h9 z`}),
          svgElement("text", {class: "choice", x: x + 5, y: y + (goesUp ? -5 : 14)}, label)];
}

/** @param {Edge} edge @param {Box<Block>[]} path @param {Box<Block>[][]} paths */
function drawBranch(edge, path, paths) {
  const top = findPort(path, paths, 0), bottom = findPort(path, paths, -1), goesUp = path[0].node !== edge.from;
  let [x, y] = [top[0], top[1] + 8], shape = `M${top} V${y}`;
  for (const box of path.slice(1)) {
    const [toX, toY] = box.node ? [bottom[0], bottom[1] - 8] : [box.x, box.y - box.height / 2];
    shape += ` C${x} ${(y + toY) / 2} ${toX} ${(y + toY) / 2} ${toX} ${toY}`;
    [x, y] = [toX, box.node ? bottom[1] : toY + box.height];
    shape += ` V${y}`;
  }
  return goesUp ? drawArrow(edge, shape, bottom, top, true) : drawArrow(edge, shape, top, bottom, false);
}

/** An edge from a block to itself, around its right side. @param {Edge} edge @param {Box<Block>} box */
function drawLoop(edge, {x, y, width, height}) {
  const right = x + width / 2, start = [right - 14, y + height / 2], tip = [right - 14, y - height / 2];
  return drawArrow(edge, `M${start} v16 H${right + 9} V${tip[1] - 16} H${tip[0]} v16`, start, tip, false);
}

/** @param {Box<Block>} box */
function drawBlock({x, y, width, height, texts, node}) {
  const left = x - width / 2, top = y - height / 2;
  return svgElement(
      "g", {class: node.isUnreachable ? "block unreachable" : "block"}, svgElement("rect", {x: left, y: top, width, height, rx: 6}),
      ...texts.map(([style, text], i) => svgElement("text", {class: style, x: left + 10, y: top + 18 + 16 * i}, text)));
}

/** @param {Block[]} blocks @param {Edge[]} edges */
function drawGraph(blocks, edges) {
  const kLayerGap = 48, kMargin = 40, kScale = 0.9;
  const order = sortInReversePostorder(blocks, edges);
  for (const edge of edges.filter(({from, to}) => from !== to)) {
    const [upper, lower] = [edge.from, edge.to].sort((a, b) => order.indexOf(a) - order.indexOf(b));
    lower.sources.push(upper);
    lower.edges.push(edge);
  }
  const layout = layOut(order, block => block.texts, kLayerGap);
  const width = layout.width + 2 * kMargin, height = layout.height + kMargin;
  const branches = order.flatMap(block => block.edges).flatMap((edge, i) => drawBranch(edge, layout.edges[i], layout.edges));
  const loops = edges.filter(({from, to}) => from === to).flatMap(
      edge => drawLoop(edge, layout.boxes.find(box => box.node === edge.from)));
  const viewBox = `${layout.centre - width / 2} ${-kMargin / 2} ${width} ${height}`;
  // It shrinks to fit its pane as long as it stays readable, and scrolls from there on.
  return svgElement("svg", {viewBox, style: `width: clamp(${width * 0.75}px, 100%, ${width * kScale}px)`},
                    ...layout.boxes.map(drawBlock), ...branches, ...loops);
}

/** A figure for each function. @param {string} dot */
export function renderControlFlow(dot) {
  const figures = dot.split(/^ {2}subgraph /m).slice(1).map(readGraph).map(({title, blocks, edges}) => {
    const figure = element("figure", "", element("h2", "", title));
    if (blocks.length > kMostBlocks) {
      figure.append(element("p", "", `Its ${blocks.length} blocks are too many to draw here. Save gives a file for Graphviz.`));
      return figure;
    }
    if (blocks.length === 1) {
      figure.append(element("p", "", "It has one block. --convert-scf-to-cf turns loops and conditions into branches."));
    }
    figure.append(drawGraph(blocks, edges));
    return figure;
  });
  return figures.length ? figures : [element("p", "", "There is no function with a body.")];
}
