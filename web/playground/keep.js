// Where the user's work is kept: in a link, and in the browser between visits.

/** @import {Work} from "./tools.js" */

const kStorageKey = "minir playground", kMostBytes = 20_000_000;

/** Throws unless `json` is a whole piece of work. @param {string} json @returns {Work} */
function parseWork(json) {
  const {text, language, passes, inputs} = JSON.parse(json);
  if (![text, passes, inputs].every(each => typeof each === "string") || !["mlir", "toy"].includes(language)) {
    throw new Error("it is not the playground's");
  }
  return {text, language, passes, inputs};
}

/** What follows the `#` of a link: JSON, deflated, in base 64. @param {Work} work */
export async function encodeLink(work) {
  const deflated = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")).replaceAll("=", "");
}

/** Throws if the link is damaged. @param {string} fragment */
export async function decodeLink(fragment) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > kMostBytes) throw new Error("it is too large");
      controller.enqueue(chunk);
    },
  });
  const bytes = Uint8Array.from(atob(decodeURIComponent(fragment)), character => character.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return parseWork(await new Response(inflated).text());
}

/** False if the browser has no room for it. @param {Work} work */
export function store(work) {
  try {
    localStorage.setItem(kStorageKey, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Work | undefined} */
export function restore() {
  try {
    return parseWork(localStorage.getItem(kStorageKey));
  } catch {
    return undefined;
  }
}
