// Shows what `minir-check --json` says of each rule.

/**
 * @typedef {{steps: {op: string, value: string}[], outcome: Record<string, string>}} Run
 * @typedef {object} Check
 * @property {string} name
 * @property {"proved" | "tested" | "unchecked" | "wrong"} verdict
 * @property {string} reason
 * @property {number} inputs
 * @property {number} [line]
 * @property {Record<string, string>} [input]
 * @property {Run} [before]
 * @property {Run} [after]
 */

/** @param {string[][]} rows */
const renderTable = rows => element("table", "", ...rows.map(cells => element("tr", "", ...cells.map(cell => element("td", "", cell)))));

/** @param {string} title @param {Run} run */
function renderRun(title, {steps, outcome}) {
  const ends = Object.entries(outcome).map(([name, value]) => element("p", "outcome", `${name} is ${value}`));
  return element("div", "", element("h3", "", title), renderTable(steps.map(({op, value}) => [op, "gives", value])), ...ends);
}

/** @param {Check} check */
function explain({verdict, reason, inputs}) {
  if (verdict === "tested") {
    return `No difference on ${inputs.toLocaleString("en")} inputs. That is no proof: minir-check can give one where it has a solver.`;
  }
  return verdict === "proved" ? `Right for every input, ${reason}.` : `${reason[0].toUpperCase()}${reason.slice(1)}.`;
}

/** @param {Check[]} checks @param {(line: number) => void} goToLine */
export function renderVerdicts(checks, goToLine) {
  return checks.map(check => {
    const {name, verdict, line, input = {}, before, after} = check;
    const heading = element("h2", "", element("span", "verdict", verdict), name);
    if (line) heading.append(button("place", () => goToLine(line), `line ${line}`));
    const card = element("article", verdict, heading, element("p", "", explain(check)));
    if (!before || !Object.keys(before.outcome).length) return card;
    card.append(element("h3", "", "A counterexample"), renderTable(Object.entries(input).map(([part, value]) => [part, "=", value])),
                element("div", "runs", renderRun("Before the rule", before), renderRun("After it", after)));
    return card;
  });
}
