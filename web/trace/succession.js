// Finds the heirs of the ops that one step has ended.
//
// All of it follows from what was recorded as the rewrites happened. When a step erases or replaces an op, its
// *heirs* are the first of these that there are:
//
//   1. its clones;
//   2. the new ops that now hold its body, as a fused op or a loop nest does;
//   3. the new ops that give its results and, if a pattern was applied to it, that pattern's new ops without results;
//   4. the older ops that give its results, as after CSE;
//   5. if a pattern erased it along with its user, the heirs of that user.
//
// So if step 3 fuses the generic of line 8 into a new generic, and step 9 lowers that to loops, both are steps of
// line 8, and it ends as those loops. The constants that step 9 made for their bounds are no heirs.

class Succession {
  /** `lineage` has just applied the step. @param {Lineage} lineage @param {Step} step @param {number} index @param {Effect} effect */
  constructor(lineage, step, index, effect) {
    this.lineage = lineage;
    this.step = step;
    this.index = index;
    this.effect = effect;
    this.added = new Set(effect.added);
    /** @type {Map<number, number[]>} */
    this.clones = new Map();
    /** @type {Map<number, (number | string)[]>} */
    this.replacements = new Map();
    for (const [original, copy] of step.copies) addTo(this.clones, original, copy);
    for (const [old, replacement] of step.replacements) addTo(this.replacements, old, replacement);
  }

  /** Looks through the ops that came and went within the step. @param {(number | string)[]} [targets] */
  resolve(targets = []) {
    const ids = new Set(targets.filter(target => typeof target === "number"));
    for (const id of ids) {
      if (this.lineage.records.has(id)) continue;
      for (const next of [...this.clones.get(id) ?? [], ...this.replacements.get(id) ?? []]) {
        if (typeof next === "number") ids.add(next);
      }
    }
    return [...ids].filter(id => this.lineage.records.has(id));
  }

  /** The outermost new ops around what was an op's body, or around a copy of that. @param {Past} past */
  findHolders({children}) {
    const {lineage} = this, holders = new Set();
    for (const child of children.flatMap(id => [id, ...this.resolve(this.clones.get(id))])) {
      let holder = child;
      while (this.added.has(lineage.getParent(holder))) holder = lineage.getParent(holder);
      if (holder !== child && lineage.alive.has(child)) holders.add(holder);
    }
    return [...holders];
  }

  /** Rules 1 to 4. @param {Past} past @returns {Ending | undefined} */
  findSuccessors(past) {
    const {id} = past, ending = {id, step: this.index};
    if (this.resolve(this.clones.get(id)).length) return {...ending, kind: "rewritten", heirs: []};
    const givers = this.resolve(this.replacements.get(id));
    const made = id === this.step.root ? this.effect.outer.added : [];
    const newOps = [...givers.filter(each => this.added.has(each)),
                    ...made.filter(each => !this.lineage.records.get(each).results.length)];
    const heirs = [this.findHolders(past), newOps].find(ids => ids.length);
    if (heirs) return {...ending, kind: "rewritten", heirs};
    if (givers.length) return {...ending, kind: "merged", heirs: givers};
    const argument = this.replacements.get(id)?.find(target => typeof target === "string");
    return argument === undefined ? undefined : {...ending, kind: "argument", heirs: [], argument};
  }

  /** @param {Past} past @returns {Ending} */
  describeErasure({id, parent, isUnused}) {
    const ending = {id, step: this.index, heirs: /** @type {number[]} */ ([])};
    if (this.step.ops[parent] === null) return {...ending, kind: "around", parent};
    return {...ending, kind: isUnused || this.step.name === "erase dead op" ? "unused" : "erased"};
  }

  /** @param {number} id @param {number[]} copies */
  noteCopies(id, copies) {
    const {lineage} = this;
    for (const copy of copies) {
      addTo(lineage.copies, id, {step: this.index, id: copy});
      if (!lineage.lines.get(copy)) lineage.lines.set(copy, lineage.lines.get(id));
    }
  }

  /** @param {Past[]} ended @param {Past[]} producers Those that gave their operands to the step's root. */
  settle(ended, producers) {
    const {lineage, step, index} = this;
    for (const [id, clones] of this.clones) this.noteCopies(id, this.resolve(clones));
    for (const id of step.root ? this.added : []) {
      if (!lineage.lines.get(id)) lineage.lines.set(id, lineage.lines.get(step.root));
    }

    for (const past of ended) {
      const ending = this.findSuccessors(past), earlier = lineage.endings.get(past.id);
      // An op may be replaced in one step and erased in a later one.
      const isSettled = earlier && (earlier.heirs.length || earlier.argument || step.name === "finish the conversion");
      if (ending || !isSettled) lineage.endings.set(past.id, ending ?? this.describeErasure(past));
      for (const child of past.children) addTo(lineage.stepsOf, child, index);
    }

    const ofRoot = lineage.endings.get(step.root);
    const heirsOfRoot = ofRoot?.step === index && ofRoot.kind === "rewritten" ? ofRoot.heirs : [];
    for (const past of producers) {
      const ending = lineage.endings.get(past.id);
      if (ending?.step !== index) {  // It stays, but may have lent its body.
        const isUsedUp = this.clones.has(past.id) && !this.resolve(this.clones.get(past.id)).length;
        this.noteCopies(past.id, isUsedUp ? heirsOfRoot : this.findHolders(past));
      } else if (ending.kind === "erased" && heirsOfRoot.length) {
        lineage.endings.set(past.id, {...ending, kind: "rewritten", heirs: heirsOfRoot});
      }
    }
  }
}
