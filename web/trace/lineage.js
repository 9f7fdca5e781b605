// What each step did to which ops, and from that, what became of an op.
// succession.js says who the heirs of an op are.

/**
 * @typedef {object} Effect Ids of ops.
 * @property {number[]} added
 * @property {number[]} changed
 * @property {number[]} removed
 * @property {number[]} replaced
 * @property {Record<string, number[]>} outer Of the first three, those that are not inside another of the same list.
 *
 * @typedef {object} Ending How an op went.
 * @property {number} id
 * @property {number} step
 * @property {"rewritten" | "merged" | "argument" | "unused" | "around" | "erased"} kind "around" is for one that
 *     went with the op around it.
 * @property {number[]} heirs Clones are not among them.
 * @property {string} [argument] The block argument that took its place.
 * @property {number} [parent]
 *
 * @typedef {{id: number, parent: number, children: number[], isUnused: boolean}} Past An op just before a step.
 * @typedef {{steps: Set<number>, ids: Set<number>, survivors: number[], merger?: Ending, last?: Ending}} Fate
 */

class Lineage {
  /** @param {Trace} trace */
  constructor({steps, inputOps}) {
    /** @type {Map<number, OpRecord>} The latest record of each op that ever was. */
    this.records = new Map();
    /** @type {Set<number>} */
    this.alive = new Set();
    /** @type {Map<number, number>} By op. */
    this.blocks = new Map();
    /** @type {Map<number, number>} By block. */
    this.owners = new Map();
    /** @type {Map<number, Set<number>>} By block. */
    this.members = new Map();
    /** @type {Map<string, number>} By value. */
    this.definers = new Map();
    /** @type {Map<string, number>} */
    this.useCounts = new Map();

    /** @type {Map<number, number[]>} The steps that did something to each op. */
    this.stepsOf = new Map();
    /** @type {Map<number, number>} The step that took the last use of an op's results. */
    this.lastUses = new Map();
    /** @type {Map<number, {step: number, id: number}[]>} Ops that do the work of another, which may stay. */
    this.copies = new Map();
    /** @type {Map<number, Ending>} It counts only if the op is gone in the end: a conversion may take it back. */
    this.endings = new Map();
    /** The line of the input from which each op stems, where that is known. */
    this.lines = new Map(Object.entries(inputOps).map(([id, {line}]) => [+id, line]));
    this.effects = steps.map((step, index) => this.read(step, index));
  }

  /** As of the last step that was read. @param {number} id */
  getParent(id) { return this.owners.get(this.blocks.get(id)); }

  /** Those of `ids` that are not inside another of them. @param {number[]} ids */
  outermost(ids) {
    const all = new Set(ids);
    return ids.filter(id => !all.has(this.getParent(id)));
  }

  /** @param {number} id @returns {Past} */
  remember(id) {
    const {blocks = [], results} = this.records.get(id);
    return {id, parent: this.getParent(id), children: blocks.flatMap(block => [...this.members.get(block) ?? []]),
            isUnused: results.length > 0 && results.every(([value]) => !this.useCounts.get(value))};
  }

  /** @param {Step} step @param {number} index */
  read(step, index) {
    const isAlive = (/** @type {number} */ id) => this.alive.has(id);
    const removed = Object.keys(step.ops).filter(id => !step.ops[id]).map(Number);
    const replaced = [...new Set(step.replacements.map(([id]) => id))].filter(isAlive);
    const ended = [...new Set([...removed, ...replaced])];
    const producers = [...new Set(this.records.get(step.root)?.uses.map(value => this.definers.get(value)))].filter(isAlive);
    const [endedPasts, producerPasts] = [ended, producers].map(ids => ids.map(id => this.remember(id)));

    /** @type {Effect} */
    const effect = {added: [], changed: [], removed, replaced, outer: {removed: this.outermost(removed)}};
    this.apply(step, index, effect);
    effect.outer.added = this.outermost(effect.added);
    effect.outer.changed = this.outermost(effect.changed);
    for (const id of [...effect.added, ...effect.changed, ...ended]) addTo(this.stepsOf, id, index);
    new Succession(this, step, index, effect).settle(endedPasts, producerPasts);
    return effect;
  }

  /** Brings the tables of the IR up to date. @param {Step} step @param {number} index @param {Effect} effect */
  apply(step, index, effect) {
    /** @type {Set<string>} */
    const droppedUses = new Set();
    /** @type {(value: string, change: number) => unknown} */
    const count = (value, change) => this.useCounts.set(value, (this.useCounts.get(value) ?? 0) + change);
    for (const [key, record] of Object.entries(step.ops)) {
      const id = +key, wasAlive = this.alive.delete(id);
      for (const value of wasAlive ? this.records.get(id).uses : []) {
        count(value, -1);
        droppedUses.add(value);
      }
      if (!record) {
        this.members.get(this.blocks.get(id))?.delete(id);
        continue;
      }
      effect[wasAlive ? "changed" : "added"].push(id);
      this.alive.add(id);
      this.records.set(id, record);
      for (const value of record.uses) count(value, 1);
      for (const [value] of record.results) this.definers.set(value, id);
      for (const block of record.blocks ?? []) this.owners.set(block, id);
    }
    for (const [key, [block]] of Object.entries(step.places)) {
      this.members.get(this.blocks.get(+key))?.delete(+key);
      this.members.set(block, (this.members.get(block) ?? new Set()).add(+key));
      this.blocks.set(+key, block);
    }
    for (const value of droppedUses) {
      if (this.useCounts.get(value) === 0 && this.definers.has(value)) this.lastUses.set(this.definers.get(value), index);
    }
  }

  /** An op and its heirs: their steps, and which of them are left at the end. @param {number} start */
  follow(start) {
    /** @type {Fate} */
    const fate = {steps: new Set(), ids: new Set(), survivors: []};
    const queue = [{id: start, step: 1}];
    for (const {id, step: since} of queue) {
      if (fate.ids.has(id)) continue;
      fate.ids.add(id);
      for (const step of [...this.stepsOf.get(id), this.lastUses.get(id)]) if (step >= since) fate.steps.add(step);
      const copies = this.copies.get(id)?.filter(copy => copy.step >= since) ?? [], ending = this.endings.get(id);
      for (const copy of copies) queue.push(copy);
      if (this.alive.has(id)) {
        fate.survivors.push(id);
        continue;
      }
      for (const heir of ending.heirs) queue.push({id: heir, step: ending.step});
      if (ending.kind === "merged") fate.merger ??= ending;
      if (!ending.heirs.length && !copies.length) fate.last = ending;
    }
    fate.survivors = this.outermost(fate.survivors);
    return fate;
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
    const {outer: {added, changed, removed}, replaced} = this.effects[index];
    if (added.length && removed.length) return `Here it replaces ${list(removed)} with ${list(added)}.`;
    if (added.length) return `Here it adds ${list(added)}.`;
    if (removed.length) return `Here it erases ${list(removed)}.`;
    if (changed.length) return `Here it changes ${list(changed)}.`;
    return replaced.length ? `Here it replaces ${list(replaced)}, which stays for now.` : "Here it moves ops.";
  }
}
