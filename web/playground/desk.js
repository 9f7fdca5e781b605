// Which piece of work is open. Nothing here writes over one piece with another.
//
// An example or a link is only looked at, until its first edit makes it a new piece on the shelf. Each piece that is
// opened is an entry of the browser's history, so Back and reloading work.
import {decodeLink} from "./carry.js";
import * as shelf from "./shelf.js";

/** @import {Piece} from "./carry.js" */

export class Desk {
  /** @type {Piece} */
  piece;
  /** @type {string | undefined} Its key on the shelf, once it is there. */
  key;
  /** @type {"" | "link" | "damaged link" | "example" | "file" | "conflict"} How it came to be open. */
  origin = "";

  /**
   * @param {Piece[]} examples
   * @param {() => void} onOpen Another piece is open.
   * @param {() => void} onChange The same one has changed, here or in another tab.
   */
  constructor(examples, onOpen, onChange) {
    this.examples = examples;
    this.onOpen = onOpen;
    this.onChange = onChange;
    window.onpopstate = () => this.followAddress();
    window.onstorage = ({key}) => {
      if (key !== this.key || !shelf.read(key)) return;
      this.piece = shelf.read(key);
      onChange();
    };
    window.onbeforeunload = event => {
      if (shelf.unstored.size) event.preventDefault();
    };
  }

  /** @param {Piece} piece @param {string | undefined} key @param {Desk["origin"]} origin */
  put(piece, key, origin) {
    Object.assign(this, {piece, key, origin});
    this.onOpen();
  }

  /** Opens what the current entry of the history stands for, or else the latest work. */
  async followAddress() {
    const {hash} = location, linked = hash && await decodeLink(hash.slice(1)).catch(() => {});
    if (hash !== location.hash) return;
    if (linked) return this.put(linked, undefined, "link");
    const example = this.examples.find(({name}) => name === history.state?.example);
    const key = shelf.read(history.state?.key) ? history.state.key : shelf.list()[0]?.key;
    if (example) return this.put(example, undefined, "example");
    history.replaceState(key ? {key} : {example: this.examples[0].name}, "", location.pathname);
    this.put(shelf.read(key) ?? this.examples[0], key, hash ? "damaged link" : "");
  }

  /** @param {string} key @param {Desk["origin"]} origin */
  open(key, origin = "") {
    history.pushState({key}, "", location.pathname);
    this.put(shelf.read(key), key, origin);
  }

  /** @param {Piece} example */
  openExample(example) {
    history.pushState({example: example.name}, "", location.pathname);
    this.put(example, undefined, "example");
  }

  /**
   * Writes only what has changed, so that another tab's changes to the rest stay. If that tab has changed the same
   * part, and this one has not heard of it yet, both versions are kept.
   * @param {Partial<Piece>} change
   */
  edit(change) {
    const stored = shelf.read(this.key) ?? this.piece;
    const parts = /** @type {(keyof Piece)[]} */ (Object.keys(change));
    const conflicts = parts.some(part => stored[part] !== this.piece[part]);
    if (conflicts) this.origin = "conflict";
    if (this.key && !conflicts) {
      shelf.write(this.key, {...stored, ...change, changed: Date.now()});
    } else {
      this.key = shelf.add({...this.piece, ...change});
      history.replaceState({key: this.key}, "", location.pathname);
    }
    this.piece = shelf.read(this.key);
    this.onChange();
  }
}
