// What each step did to which ops, and from that, what became of an op.
//
// An op is followed through the steps that change it. When a step erases it, or takes away its last use, the search
// goes on with its heirs: the new ops of that step that are most like it. So if step 3 fuses the generic of line 8
// into a new generic, and step 9 fuses that into another, both are steps of line 8.

/**
 * @typedef {object} Effect Ids of ops.
 * @property {number[]} added
 * @property {number[]} changed
 * @property {number[]} removed
 * @property {number[]} orphaned Those that lost the last use of a result.
 * @property {Record<string, number[]>} outer Of the first three, those that are not inside another of the same list.
 */

class Lineage {
  /** @param {Step[]} steps */
  constructor(steps) {
    /** @type {Map<number, OpRecord>} The latest record of each op that ever was. */
    this.records = new Map();
    /** @type {Map<number, number>} By op. */
    this.blocks = new Map();
    /** @type {Map<string, number>} By value. */
    this.definers = new Map();
    /** @type {Map<string, number>} */
    this.useCounts = new Map();
    /** @type {Map<number, number>} By block. */
    this.owners = new Map();
    this.steps = steps;
    const input = this.read(steps[0]);
    /** The op around each op of the input. */
    this.inputParents = new Map(input.added.map(id => [id, this.getParent(id)]));
    this.effects = [input, ...steps.slice(1).map(step => this.read(step))];
  }

  /** As of the last step that was read. @param {number} id */
  getParent(id) { return this.owners.get(this.blocks.get(id)); }

  /** @param {Step} step @returns {Effect} */
  read(step) {
    /** @type {Effect} */
    const effect = {added: [], changed: [], removed: [], orphaned: [], outer: {}};
    effect.outer.removed = this.outermost(Object.keys(step.ops).filter(id => !step.ops[id]).map(Number));
    /** @type {Set<string>} */
    const droppedUses = new Set();
    /** @type {(value: string, change: number) => unknown} */
    const count = (value, change) => this.useCounts.set(value, (this.useCounts.get(value) ?? 0) + change);
    for (const [key, record] of Object.entries(step.ops)) {
      const id = +key, old = this.records.get(id);
      effect[!record ? "removed" : old ? "changed" : "added"].push(id);
      for (const value of old?.uses ?? []) {
        count(value, -1);
        droppedUses.add(value);
      }
      if (!record) continue;
      this.records.set(id, record);
      for (const value of record.uses) count(value, 1);
      for (const [value] of record.results) this.definers.set(value, id);
      for (const part of record.text) if (typeof part !== "string") this.owners.set(part.block, id);
    }
    for (const [id, [block]] of Object.entries(step.places)) this.blocks.set(+id, block);
    effect.outer.added = this.outermost(effect.added);
    effect.outer.changed = this.outermost(effect.changed);
    for (const value of droppedUses) {
      if (this.useCounts.get(value) === 0 && this.definers.has(value)) effect.orphaned.push(this.definers.get(value));
    }
    return effect;
  }

  /** Those of `ids` that are not inside another of them. @param {number[]} ids */
  outermost(ids) {
    const all = new Set(ids);
    return ids.filter(id => !all.has(this.getParent(id)));
  }

  /** @param {number} id @param {Effect} effect */
  findHeirs(id, {added, outer}) {
    const {name, text} = this.records.get(id);
    const namesakes = added.filter(each => this.records.get(each).name === name);
    const withBodies = added.filter(each => text.length > 1 && this.records.get(each).text.length > 1);
    return [namesakes, withBodies, outer.added].find(heirs => heirs.length) ?? [];
  }

  /** The steps of some ops and their heirs, and which of them are left at the end. @param {number[]} ids */
  follow(ids) {
    const followed = new Set(ids);
    /** @type {Set<number>} */
    const found = new Set();
    this.effects.forEach((effect, index) => {
      const {added, changed, removed, orphaned} = effect;
      const ended = [...removed, ...orphaned].filter(id => followed.has(id));
      if (index > 0 && (ended.length || [...added, ...changed].some(id => followed.has(id)))) found.add(index);
      for (const id of ended) for (const heir of this.findHeirs(id, effect)) followed.add(heir);
      for (const id of removed) followed.delete(id);
    });
    return {steps: found, survivors: this.outermost([...followed]).map(id => this.records.get(id))};
  }

  /** The ops of the input that a line starts or continues, and the op whose body they are. @param {number} line */
  findOpsOfLine(line) {
    const input = Object.entries(this.steps[0].ops);
    const start = input.reduce((best, [, op]) => op.line <= line ? Math.max(best, op.line) : best, 0);
    const ids = input.filter(([, op]) => op.line === start).map(([id]) => +id);
    const around = ids.map(id => this.inputParents.get(id)).filter(id => this.records.get(id)?.uses.length);
    return [...ids, ...around];
  }

  /** The op that defines a value or, for a block argument, the ops that use it. @param {string} value */
  findOpsOfValue(value) {
    if (this.definers.has(value)) return [this.definers.get(value)];
    const ops = this.steps.flatMap(step => Object.entries(step.ops));
    return ops.filter(([, op]) => op?.uses.includes(value)).map(([id]) => +id);
  }

  /**
   * @param {string} query "12" or "line 12", "%x", or part of the name of an op or pattern.
   * @returns {{steps: Set<number>, survivors?: OpRecord[]}}
   */
  search(query) {
    const line = query.match(/^(?:line *)?(\d+)$/i);
    if (line || query.startsWith("%")) {
      const ids = line ? this.findOpsOfLine(+line[1]) : this.findOpsOfValue(query);
      return ids.length ? this.follow(ids) : {steps: new Set()};
    }
    const matches = (/** @type {string} */ name) => name.toLowerCase().includes(query.toLowerCase());
    const found = [...this.steps.keys()].slice(1).filter(index => {
      const {added, changed, removed} = this.effects[index];
      return matches(this.steps[index].name) ||
             [...added, ...changed, ...removed].some(id => matches(this.records.get(id).name));
    });
    return {steps: new Set(found)};
  }

  /** Such as "Here it replaces 2 × linalg.generic with linalg.generic." @param {number} index */
  describe(index) {
    const list = (/** @type {number[]} */ ids) => {
      const counts = new Map();
      for (const {name} of ids.map(id => this.records.get(id))) {
        counts.set(name, (counts.get(name) ?? 0) + 1);
      }
      const parts = [...counts].map(([name, count]) => count > 1 ? `${count} × ${name}` : name);
      return parts.slice(0, 3).join(", ") + (parts.length > 3 ? " and more" : "");
    };
    const {added, changed, removed} = this.effects[index].outer;
    if (added.length && removed.length) return `Here it replaces ${list(removed)} with ${list(added)}.`;
    if (added.length) return `Here it adds ${list(added)}.`;
    if (removed.length) return `Here it erases ${list(removed)}.`;
    return changed.length ? `Here it changes ${list(changed)}.` : "Here it moves ops.";
  }
}
