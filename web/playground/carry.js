// How a piece of work leaves the page and comes back: as JSON, in a link, or in a file.

/**
 * @import {Work} from "./tools.js"
 * @typedef {Work & {name: string, changed?: number}} Piece `changed` is the time of its last edit.
 */

/** Firefox opens no address that is much longer. */
const kLongestLink = 1_000_000, kMostBytes = 20_000_000;
/** The last line of a saved file: a comment with all but the input. */
const kSettings = /\r?\n(?:\/\/|#) minir playground: (\{.*\})\s*$/;

/** Throws unless `json` is a whole piece of work. @param {string} json @param {string} defaultName @returns {Piece} */
export function parsePiece(json, defaultName) {
  const {text, language, passes, inputs, rules = "", name = defaultName, changed = 0} = JSON.parse(json);
  if (![text, passes, inputs, rules, name].every(each => typeof each === "string") || !["mlir", "toy"].includes(language)) {
    throw new Error("it is not the playground's");
  }
  const asInEditor = (/** @type {string} */ lines) => lines.replace(/\r\n?/g, "\n");
  return {text: asInEditor(text), language, passes, inputs, rules: asInEditor(rules), name, changed: Number(changed)};
}

/** What follows the `#` of a link: JSON, deflated, in base 64. Undefined if it would not open. @param {Piece} piece */
export async function encodeLink(piece) {
  const json = new Blob([JSON.stringify({...piece, changed: undefined})]);
  if (json.size > kMostBytes) return undefined;
  const bytes = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
  if (bytes.length * 4 / 3 > kLongestLink) return undefined;
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")).replaceAll("=", "");
}

/** Throws if the link is damaged. @param {string} fragment */
export async function decodeLink(fragment) {
  const bytes = Uint8Array.from(atob(decodeURIComponent(fragment)), character => character.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > kMostBytes) throw new Error("it is too large");
  }
  return parsePiece(json, "From a link");
}

/** The file is the input, which minir's tools read as it is. @param {Piece} piece */
export function saveAsFile({name, text, language, passes, inputs, rules}) {
  const settings = `${language === "toy" ? "#" : "//"} minir playground: ${JSON.stringify({passes, inputs, rules})}`;
  saveText(`${name.replace(/\.(mlir|toy|pdll)$/, "")}.${language}`, `${text}\n${settings}\n`);
}

/** Throws, with the reason, if it cannot be used. @param {File} file @param {Piece} current Has what the file lacks. */
export async function readFile(file, current) {
  if (file.size > kMostBytes) throw new Error("it is larger than 20 MB");
  const text = await file.text();
  if (text.includes("\0")) throw new Error("it is not text in UTF-8");
  const [comment = "", settings = "{}"] = text.match(kSettings) ?? [];
  const language = file.name.endsWith(".toy") ? "toy" : "mlir";
  const contents = file.name.endsWith(".pdll") ? {rules: text}
      : {...JSON.parse(settings), text: text.slice(0, text.length - comment.length), language};
  return parsePiece(JSON.stringify({...current, ...contents, name: file.name}), "");
}
