// Small things that the trace and the playground both need. Text from the input only ever becomes text nodes.

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} className @param {() => unknown} action @param {...(Node | string)} children */
function button(className, action, ...children) {
  return Object.assign(element("button", className, ...children), {onclick: action});
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} count @param {string} noun */
function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Adds to the list that `table` has for `key`. @template K, V @param {Map<K, V[]>} table @param {K} key @param {V} item */
function addTo(table, key, item) {
  if (!table.has(key)) table.set(key, []);
  table.get(key).push(item);
}

/**
 * Says whether it worked. Unlike navigator.clipboard, this needs neither HTTPS nor a permission in a frame.
 * @param {string} text
 */
function copyText(text) {
  document.oncopy = event => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  const isCopied = document.execCommand("copy");
  document.oncopy = null;
  return isCopied;
}

/** @param {string} name @param {string} text */
function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
  Object.assign(document.createElement("a"), {href, download: name}).click();
}
