// The pieces of work that the browser keeps. Each has a key of its own, so that writing one never touches another.
import {parsePiece} from "./carry.js";

/** @import {Piece} from "./carry.js" */

/** Each key starts with this. The first release had one piece, under this very key and without a name. */
const kPrefix = "minir playground";

/** @type {Map<string, Piece>} Those that the browser had no room for. They last as long as the page. */
export const unstored = new Map();

/** Gives undefined if the browser allows no storage, or has no room. @template T @param {() => T} access */
function attempt(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const read = key => unstored.get(key) ?? attempt(() => parsePiece(localStorage.getItem(key), "My work"));

/** @param {string} key @param {Piece} piece */
export function write(key, piece) {
  unstored.set(key, piece);
  attempt(() => {
    localStorage.setItem(key, JSON.stringify(piece));
    unstored.delete(key);
  });
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/** The one that was changed last comes first. */
export function list() {
  const keys = new Set([...unstored.keys(), ...attempt(() => Object.keys(localStorage)) ?? []]);
  const all = [...keys].filter(key => key.startsWith(kPrefix)).map(key => ({key, piece: read(key)}));
  return all.filter(({piece}) => piece).sort((a, b) => b.piece.changed - a.piece.changed);
}

/** Keeps a new piece, under a name that no other has, and gives its key. @param {Piece} piece */
export function add(piece) {
  const taken = new Set(list().map(other => other.piece.name));
  let {name} = piece;
  for (let number = 2; taken.has(name); ++number) name = `${piece.name} (${number})`;
  const key = `${kPrefix} ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  write(key, {...piece, name, changed: Date.now()});
  return key;
}
