// Draws graphs as SVG. One that does not fit at a readable size scrolls.

/** @param {string} text @param {number} length */
const shorten = (text, length) => text.length > length ? text.slice(0, length - 1) + "…" : text;

const kLeastScale = 0.85, kMostScale = 1.4, kMargin = 8;  // At the least scale, text is 11 pixels.

/**
 * @param {GraphNode} node
 * @param {number} crowding At 1 a node has two lines, and an untouched one has one. At 2 that is only its value.
 */
function linesOf({kind, label, body, value, type}, crowding) {
  const title = [value, withoutDialect(label)].filter(Boolean).join(" ");
  let lines = [["label", label], ["body", body], ["", [value, type].filter(Boolean).join(": ")]];
  if (crowding && kind) lines = [["label", title], body ? ["body", body] : ["", type?.replace(/^tensor<(.*)>$/, "$1")]];
  else if (crowding) lines = [["brief", crowding > 1 && value || title]];
  const longest = crowding ? [24, 18] : [34, 34, 34];
  return lines.filter(([, text]) => text).map(([style, text], i) => [style, shorten(text, longest[i])]);
}

/** @param {Graph[]} graphs @param {number} crowding */
const layOutGraphs = (graphs, crowding) => graphs.map(({nodes}) => layOut(nodes, node => linesOf(node, crowding), crowding ? 17 : 22));

/** The least height, in pixels, at which these can be drawn whole. @param {Graph[]} graphs */
const findLeastHeight = graphs =>
    Math.ceil(Math.max(...layOutGraphs(graphs, 1).map(({height}) => height + kMargin)) * kLeastScale) + 1;

/** @param {Box<GraphNode>[]} path */
function drawEdge(path) {
  const kHead = 7;
  const target = path.at(-1);
  const inlets = [...target.above].sort((a, b) => a.x - b.x);
  const inlet = (inlets.indexOf(path.at(-2)) + 0.5) / inlets.length - 0.5;
  const endX = target.x + inlet * target.width * 0.8, endY = target.y - target.height / 2;
  let x = path[0].x, y = path[0].y + path[0].height / 2, shape = `M${x} ${y}`;
  for (const box of path.slice(1)) {
    const [toX, toY] = box === target ? [endX, endY - kHead] : [box.x, box.y - box.height / 2];
    shape += ` C${x} ${(y + toY) / 2} ${toX} ${(y + toY) / 2} ${toX} ${toY}`;
    [x, y] = [toX, toY + box.height];
    if (box !== target) shape += ` V${y}`;
  }
  return [svgElement("path", {class: "edge", d: shape}),
          svgElement("path", {class: "arrowhead", d: `M${endX} ${endY} l-4.5 ${-kHead} h9 z`})];
}

/** @param {Box<GraphNode>} box */
function drawNode({x, y, width, height, texts, node}) {
  const top = y - height / 2;
  return svgElement(
      "g", {"class": `node ${node.kind}`, "data-find": node.query}, svgElement("title", {}, node.tooltip),
      svgElement("rect", {x: x - width / 2, y: top, width, height, rx: node.isArgument ? height / 2 : 7}),
      ...texts.map(([style, text], i) => svgElement("text", {class: style, x, y: top + 18 + 16 * i}, text)));
}

/**
 * Draws each graph into its figure, all at one scale, with what the step touched in the middle.
 * @param {HTMLElement[]} figures @param {Graph[]} graphs @param {number} zoom
 */
function renderGraphs(figures, graphs, zoom) {
  figures.forEach((figure, i) => {
    const {caption, numLeftOut} = graphs[i];
    figure.querySelector("figcaption").textContent = caption + (numLeftOut ? ` · ${numLeftOut} more not drawn` : "");
    figure.querySelector("svg").setAttribute("width", "0");
  });
  const room = figures[0].querySelector(".canvas").getBoundingClientRect();
  const findFit = (/** @type {{width: number, height: number}[]} */ sizes) => Math.min(...sizes.flatMap(
      ({width, height}) => [(room.width - 1) / (width + kMargin), (room.height - 1) / (height + kMargin)]));
  const choices = [0, 1, 2].map(crowding => layOutGraphs(graphs, crowding));
  const layouts = choices.find(choice => findFit(choice) >= kLeastScale) ?? choices[2];
  const scale = zoom * Math.max(kLeastScale, Math.min(kMostScale, findFit(layouts)));

  layouts.forEach((layout, i) => {
    const svg = figures[i].querySelector("svg"), canvas = svg.parentElement;
    const width = layout.width + kMargin, height = layout.height + kMargin, left = layout.centre - width / 2;
    svg.setAttribute("viewBox", `${left} ${-kMargin / 2} ${width} ${height}`);
    svg.setAttribute("width", String(width * scale));
    svg.setAttribute("height", String(height * scale));
    svg.replaceChildren(...layout.edges.flatMap(drawEdge), ...layout.boxes.map(drawNode));
    const ofKind = (/** @type {RegExp} */ kinds) => layout.boxes.filter(box => kinds.test(box.node.kind));
    const middle = [ofKind(/added|removed/), ofKind(/changed/)].find(boxes => boxes.length) ?? layout.boxes;
    const mean = (/** @type {"x" | "y"} */ axis) => middle.reduce((sum, box) => sum + box[axis], 0) / middle.length;
    canvas.scrollTo((mean("x") - left) * scale - canvas.clientWidth / 2, mean("y") * scale - canvas.clientHeight / 2);
  });
}
