// Answers what is typed into the search: which steps it means, and what became of the ops that it names.

/**
 * @typedef {(Node | string)[]} Sentence
 *
 * @typedef {object} Finding
 * @property {Set<number>} steps
 * @property {Set<number>} ids The ops to mark.
 * @property {string} [text] Lines that have this, in lower case, are marked too.
 * @property {Sentence[]} sentences
 */

const kMostNamed = 4;

/** @param {(op: Trace["inputOps"][string], id: number) => boolean} test */
const findInputOps = test => Object.entries(trace.inputOps).filter(([id, op]) => test(op, +id)).map(([id]) => +id);
/** @param {string} sentence @returns {Finding} */
const findNothing = sentence => ({steps: new Set(), ids: new Set(), sentences: [[sentence]]});
/** @param {number} step */
const linkToStep = step => button("", () => go({step: String(step)}), `step ${step} (${nameOf(trace.steps[step])})`);

/** An op as the output names it, to be clicked. One that is only implied there is found by the op around it. @param {number} id */
function linkToOutput(id) {
  let printed = id;
  while (printed !== 1 && !trace.outputLines[printed]) printed = lineage.getParent(printed);
  const line = trace.outputLines[printed], results = irLines[line - 1].match(/^ *(%[^=]*= )/)?.[1] ?? "";
  const link = button("result", () => go({step: finalIR.key, at: String(line)}),
                      element("code", "", results + lineage.records.get(printed).name), ` at line ${line}`);
  return printed === id ? [link] : ["a part of ", link];
}

/** The ops that are left, each with the loop nest or other op that it is in. @param {number[]} ids @returns {Sentence} */
function nameSurvivors(ids) {
  const holdsFunctionOrMore = (/** @type {number} */ id) => !id || /\.(func|module)$/.test(lineage.records.get(id).name);
  const parts = ids.slice(0, kMostNamed).flatMap((id, i) => {
    let outer = id;
    while (!holdsFunctionOrMore(lineage.getParent(outer))) outer = lineage.getParent(outer);
    const around = outer !== id && trace.outputLines[id] ? [", inside ", ...linkToOutput(outer)] : [];
    return [i ? "; and " : "", ...linkToOutput(id), ...around];
  });
  return [...parts, ids.length > kMostNamed ? `; and ${ids.length - kMostNamed} more` : ""];
}

/** What follows "It" in an answer. @param {Fate} fate @param {number} id @returns {Sentence} */
function tellFate({survivors, merger, last}, id) {
  const where = finalIR.key === "output" ? "the output" : `the ${finalIR.name}`;
  if (survivors.length && merger) {
    const isAlike = lineage.records.get(merger.id).name === lineage.records.get(merger.heirs[0]).name;
    return [`is ${isAlike ? "merged into" : "replaced by"} another op in `, linkToStep(merger.step), `. In ${where} that is `,
            ...nameSurvivors(survivors), "."];
  }
  if (survivors.length) return [`ends in ${where} as `, ...nameSurvivors(survivors), "."];
  if (!last) return ["is gone, and the trace cannot tell what took its place."];

  if (last.id === id) return tellEnding(last);
  return [`becomes ${lineage.records.get(last.id).name}, which `, ...tellEnding(last), " Other ops that were made for it may remain."];
}

/** Of an op without heirs. @param {Ending} last @returns {Sentence} */
function tellEnding(last) {
  if (last.kind === "argument") return [`is replaced by the block argument ${last.argument} in `, linkToStep(last.step), "."];
  const erased = ["is erased in ", linkToStep(last.step)], lastUse = lineage.lastUses.get(last.id);
  if (last.kind === "unused") {
    return [...erased, ...lastUse < last.step ? [", after ", linkToStep(lastUse), " has taken its last use."] : [", as nothing uses it."]];
  }
  if (last.kind !== "around") return [...erased, ". The trace cannot tell whether another op does its work."];
  return [...erased, ` with the ${lineage.records.get(last.parent).name} around it. That one `,
          ...tellFate(lineage.follow(last.parent), last.parent)];
}

/** Such as "%y = arith.addf of line 20, from model.py:3:1,". @param {number} id @returns {Sentence} */
function introduce(id) {
  const {name, results} = lineage.records.get(id), written = trace.inputOps[id];
  const value = written ? written.name : results[0]?.[0], op = element("code", "", value ? `${value} = ${name}` : name);
  if (!written) return [op, " of ", linkToStep(lineage.stepsOf.get(id)[0])];
  return [op, ` of line ${written.line}`, written.location ? `, from ${written.location},` : ""];
}

/** @param {number[]} ids @returns {Finding} */
function followOps(ids) {
  const fates = ids.map(id => lineage.follow(id));
  const sentences = ids.slice(0, kMostNamed).map((id, i) => [...introduce(id), " ", ...tellFate(fates[i], id)]);
  if (ids.length > kMostNamed) sentences.push([`The list also has the steps of ${plural(ids.length - kMostNamed, "more op")}.`]);
  return {steps: new Set(fates.flatMap(fate => [...fate.steps])), ids: new Set(fates.flatMap(fate => [...fate.ids])), sentences};
}

/** The ops that start on a line, or else the innermost that goes on there. @param {number} line */
function searchLine(line) {
  const numLines = trace.source.length - 1;
  if (numLines && (line < 1 || line > numLines)) return findNothing(`There is no such line: the input has ${plural(numLines, "line")}.`);
  const starting = findInputOps(op => op.line && op.line === line);
  if (starting.length) return followOps(starting);
  const around = /^(\/\/|$)/.test(trace.source[line] ?? "") ? [] : findInputOps(op => op.line < line && line <= op.lastLine);
  return around.length ? followOps(around.slice(-1)) : findNothing(`There is no op on line ${line}.`);
}

/** A line of the input, or of a file that the input's locations name. @param {string} file @param {number} line */
function searchPlace(file, line) {
  const baseName = file.split(/[/\\]/).at(-1);
  if (baseName === trace.title) return searchLine(line);
  const ids = findInputOps(({location = ""}) => {
    const [, ownFile, ownLine] = location.match(/([^/\\]*):(\d+):\d+$/) ?? [];
    return +ownLine === line && (ownFile === baseName || ownFile.endsWith(`" at ${baseName}`));
  });
  return ids.length ? followOps(ids) : findNothing(`The input is ${trace.title}, and none of its ops is from ${baseName}:${line}.`);
}

/** @param {string} value */
function searchValue(value) {
  const namesakes = findInputOps(op => op.name === value);
  const id = lineage.definers.get(value) ?? namesakes[0];
  if (!id) return searchText(value);
  const found = followOps([id]), others = namesakes.filter(each => each !== id);
  if (others.length) found.sentences.push([`${value} is also the name of ${plural(others.length, "more value")}: search by line.`]);
  return found;
}

/** The steps whose name has `query`, or whose ops do. @param {string} query @returns {Finding} */
function searchText(query) {
  const text = query.toLowerCase();
  const matches = (/** @type {unknown} */ part) => typeof part === "string" && part.toLowerCase().includes(text);
  const steps = [...trace.steps.keys()].slice(1).filter(index => {
    const {name, ops} = trace.steps[index];
    const records = Object.entries(ops).map(([id, record]) => record ?? lineage.records.get(+id));
    return matches(name) || records.some(record => matches(record.name) || record.text.some(matches));
  });
  const numLines = irLines.filter(matches).length;
  const lines = button("", () => goTo(finalIR), `${plural(numLines, "line")} of the ${finalIR.name}`);
  return {steps: new Set(steps), ids: new Set(), text, sentences: [[`${query} is in ${plural(steps.length, "step")}, and in `, lines, "."]]};
}

/** @param {string} query "12", "line 12", "model.py:12", "%x", the name of an op, or any text. @returns {Finding} */
function search(query) {
  const line = query.match(/^(?:line *)?(\d+)$/i), place = query.match(/^(<stdin>|[^:<>"]*\.\w+):(\d+)(?::|$)/);
  if (line) return searchLine(+line[1]);
  if (place) return searchPlace(place[1], +place[2]);
  if (/^%[\w$.-]+$/.test(query)) return searchValue(query);
  const named = findInputOps((op, id) => op.line && lineage.records.get(id).name === query);
  return named.length === 1 ? {...followOps(named), text: query.toLowerCase()} : searchText(query);
}
