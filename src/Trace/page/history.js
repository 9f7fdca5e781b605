// The IR at any step, rebuilt from the changes that ChangeLog.h describes.

class History {
  constructor(steps) {
    this.steps = steps;
    this.tables = {ops: new Map(), places: new Map()};
    this.undoLog = [];  // For each step applied, the entries that it overwrote.
  }

  // Applies or undoes steps until `index` is the last one applied.
  seek(index) {
    while (this.undoLog.length <= index) {
      const step = this.steps[this.undoLog.length];
      const overwritten = [];
      for (const [name, table] of Object.entries(this.tables)) {
        for (const [id, entry] of Object.entries(step[name])) {
          overwritten.push([table, +id, table.get(+id)]);
          table.set(+id, entry);
        }
      }
      this.undoLog.push(overwritten);
    }
    while (this.undoLog.length > index + 1) {
      for (const [table, id, entry] of this.undoLog.pop()) table.set(id, entry);
    }
  }

  // The IR after a step: its `lines`, and its `ops` by id in the order of the text.
  snapshot(index) {
    this.seek(index);
    const {ops, places} = this.tables;
    const firstOfBlock = new Map(), nextOfOp = new Map();
    for (const [id, place] of places) {
      if (!place || !ops.get(id)) continue;
      const [block, previous] = place;
      previous ? nextOfOp.set(previous, id) : firstOfBlock.set(block, id);
    }

    const snapshot = {lines: [], ops: new Map()};
    const visit = (id, parent, indent) => {
      const op = {id, parent, record: ops.get(id), children: [], order: snapshot.ops.size};
      snapshot.ops.set(id, op);
      parent?.children.push(op);
      for (const part of op.record.text) {
        if (typeof part === "string") {
          for (const text of part.split("\n")) if (text) snapshot.lines.push({op, indent, text});
          continue;
        }
        for (let child = firstOfBlock.get(part.block); child; child = nextOfOp.get(child)) {
          if (nextOfOp.has(child) || !part.hidesLast) visit(child, op, indent + 2);
        }
      }
    };
    if (ops.get(1)) visit(1, null, 0);
    return snapshot;
  }
}
