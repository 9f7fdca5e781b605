// Which lines a step removed and added.

/** @typedef {{line: Line, kind: "same" | "removed" | "added", isFound?: boolean}} Row */

/**
 * The positions in a longest increasing run, not necessarily adjacent, of the numbers that are not undefined.
 * @param {(number | undefined)[]} numbers
 */
function longestIncreasing(numbers) {
  /** @type {number[]} ends[n] is where the best run of n + 1 numbers ends. */
  const ends = [];
  /** @type {number[]} */
  const before = [];
  numbers.forEach((number, position) => {
    if (number === undefined) return;
    let low = 0, high = ends.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (numbers[ends[middle]] < number) low = middle + 1;
      else high = middle;
    }
    before[position] = ends[low - 1];
    ends[low] = position;
  });
  const run = [];
  for (let position = ends.at(-1); position !== undefined; position = before[position]) run.push(position);
  return run.reverse();
}

/**
 * Two lines are the same if their text, op and parent are, so a body that moves to a new op shows as new.
 * @param {Line[]} lines
 */
function lineKeys(lines) {
  const counts = new Map();
  return lines.map(line => {
    const key = `${line.op.id} ${line.op.parent?.id} ${line.indent} ${line.text}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${counts.get(key)} ${key}`;
  });
}

/** @param {Line[]} before @param {Line[]} after */
function diffLines(before, after) {
  const oldPositions = new Map(lineKeys(before).map((key, position) => [key, position]));
  const sources = lineKeys(after).map(key => oldPositions.get(key));
  /** @type {Row[]} */
  const rows = [];
  let old = 0, next = 0;
  /** @type {(oldEnd: number, nextEnd: number) => void} */
  const catchUp = (oldEnd, nextEnd) => {
    for (; old < oldEnd; ++old) rows.push({line: before[old], kind: "removed"});
    for (; next < nextEnd; ++next) rows.push({line: after[next], kind: "added"});
  };
  for (const position of longestIncreasing(sources)) {
    catchUp(sources[position], position);
    rows.push({line: after[next], kind: "same"});
    ++old;
    ++next;
  }
  catchUp(before.length, after.length);
  return rows;
}

/** @param {Row} row */
const isChanged = row => row.kind !== "same";
