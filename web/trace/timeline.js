// The IR at any step, rebuilt from the changes that src/Trace/ChangeLog.h describes.

/**
 * @typedef {object} OpRecord One op at one time, without the ops in it.
 * @property {string} name
 * @property {(string | {block: number, hidesLast?: boolean})[]} text
 * @property {(string | {block: number, hidesLast?: boolean})[]} [wholeText] With its large constants.
 * @property {number[]} [blocks]
 * @property {string[]} uses
 * @property {[string, string][]} results Names and types.
 * @property {[string, string][]} arguments
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {string} pass
 * @property {number} [root] The op that its pattern or fold was applied to.
 * @property {Record<string, OpRecord | null>} ops By id; null for an op that is gone.
 * @property {Record<string, [number, number]>} places The op's block, and the op before it or 0.
 * @property {[number, number][]} copies
 * @property {[number, number | string][]} replacements
 *
 * @typedef {{id: number, parent: Op | null, record: OpRecord, children: Op[], order: number}} Op
 * @typedef {{op: Op, indent: number, text: string, isFirst: boolean}} Line
 * @typedef {{lines: Line[], ops: Map<number, Op>}} Snapshot Both in the order of the text.
 */

class Timeline {
  /** @param {Step[]} steps */
  constructor(steps) {
    this.steps = steps;
    /** @type {Map<number, OpRecord>} */
    this.ops = new Map();
    /** @type {Map<number, [number, number]>} */
    this.places = new Map();
    /** @type {[Map<number, unknown>, number, unknown][][]} For each step applied, the entries that it overwrote. */
    this.undoLog = [];
  }

  /** Applies or undoes steps until `index` is the last one applied. @param {number} index */
  seek(index) {
    while (this.undoLog.length <= index) {
      const step = this.steps[this.undoLog.length];
      this.undoLog.push([]);
      this.overwrite(this.ops, step.ops);
      this.overwrite(this.places, step.places);
    }
    while (this.undoLog.length > index + 1) {
      for (const [table, id, entry] of this.undoLog.pop()) table.set(id, entry);
    }
  }

  /** @param {Map<number, unknown>} table @param {Record<string, unknown>} entries */
  overwrite(table, entries) {
    for (const [id, entry] of Object.entries(entries)) {
      this.undoLog.at(-1).push([table, +id, table.get(+id)]);
      table.set(+id, entry);
    }
  }

  /** The IR after a step. @param {number} index @returns {Snapshot} */
  snapshot(index, isWhole = false) {
    this.seek(index);
    const firstOfBlock = new Map(), nextOfOp = new Map();
    for (const [id, place] of this.places) {
      if (!place || !this.ops.get(id)) continue;
      const [block, previous] = place;
      if (previous) nextOfOp.set(previous, id);
      else firstOfBlock.set(block, id);
    }

    /** @type {Snapshot} */
    const snapshot = {lines: [], ops: new Map()};
    /** @type {(id: number, parent: Op | null, indent: number) => void} */
    const visit = (id, parent, indent) => {
      /** @type {Op} */
      const op = {id, parent, record: this.ops.get(id), children: [], order: snapshot.ops.size};
      snapshot.ops.set(id, op);
      parent?.children.push(op);
      const start = snapshot.lines.length;
      for (const part of isWhole && op.record.wholeText || op.record.text) {
        if (typeof part === "string") {
          for (const text of part.split("\n").filter(Boolean)) {
            snapshot.lines.push({op, indent, text, isFirst: snapshot.lines.length === start});
          }
          continue;
        }
        for (let child = firstOfBlock.get(part.block); child; child = nextOfOp.get(child)) {
          if (nextOfOp.has(child) || !part.hidesLast) visit(child, op, indent + 2);
        }
      }
    };
    if (this.ops.get(1)) visit(1, null, 0);
    return snapshot;
  }

  /** The IR after a step, as a file. @param {number} index */
  print(index) {
    return this.snapshot(index, true).lines.map(({indent, text}) => `${" ".repeat(indent)}${text}\n`).join("");
  }
}
