// What each tab of the playground shows, as commands for minir's tools.

/**
 * @typedef {object} Work What the user has written.
 * @property {string} text
 * @property {string} language "mlir" or "toy".
 * @property {string} passes Flags of minir-opt.
 * @property {string} inputs Flags of minir-run.
 *
 * @typedef {{succeeded: boolean, output: string, messages: string}} Outcome
 * @typedef {(settings: object) => Promise<any>} Instantiate Emscripten's factory.
 */

/** @returns {null} */
const endOfInput = () => null;

/** Splits as a shell would, at spaces outside quotes. @param {string} flags */
const splitFlags = flags =>
    (flags.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map(flag => flag.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

/**
 * Runs one command, in an instance of its own, so that a fatal error leaves nothing behind.
 * @param {Instantiate} instantiate
 * @param {string[]} command
 * @param {string} name Of the file that holds `text`.
 * @param {string} text
 * @returns {Promise<Outcome>} The output is the file `out`, or else what was printed.
 */
export async function runCommand(instantiate, command, name, text) {
  const kMostPrinted = 10_000_000;
  const printed = {output: "", messages: ""};
  const printTo = (/** @type {"output" | "messages"} */ stream) => (/** @type {string} */ line) => {
    if (printed[stream].length > kMostPrinted) return;
    printed[stream] += line + "\n";
    if (printed[stream].length > kMostPrinted) printed[stream] += "The rest is left out: it is too long.\n";
  };
  const {FS, callMain} = await instantiate({print: printTo("output"), printErr: printTo("messages"), stdin: endOfInput});
  FS.writeFile(name, text);
  try {
    const succeeded = callMain(command) === 0;
    const output = FS.analyzePath("out").exists ? new TextDecoder().decode(FS.readFile("out")) : printed.output;
    return {succeeded, output, messages: printed.messages};
  } catch (error) {
    return {succeeded: false, output: "", messages: `${printed.messages.slice(0, 10_000)}fatal error: ${error}\n`};
  }
}

/**
 * @param {Instantiate} instantiate @param {Work} work
 * @param {string} view A tab, or "passes" for the list of passes.
 * @returns {Promise<Outcome>}
 */
export async function compute(instantiate, work, view) {
  if (view === "passes") return runCommand(instantiate, ["minir-opt", "--list-passes"], "input.mlir", "");

  let name = "input.mlir", text = work.text;
  if (work.language === "toy") {
    const command = ["toyc", "input.toy", view === "toy" ? "-emit=mlir" : "-emit=linalg"];
    const compiled = await runCommand(instantiate, command, "input.toy", text);
    if (view === "toy" || !compiled.succeeded) return compiled;
    name = "toy.mlir";
    text = compiled.output;
  }

  /** @type {Record<string, string[]>} */
  const kFlags = {
    result: ["-o", "out"], run: ["-o", "out"], c: ["--emit-c", "-o", "out"],
    why: ["--explain", "-o", "unused"], trace: ["--trace=out", "-o", "unused"],
  };
  const outcome = await runCommand(instantiate, ["minir-opt", name, ...splitFlags(work.passes), ...kFlags[view]], name, text);
  if (view === "why" && outcome.succeeded) return {succeeded: true, output: outcome.messages, messages: ""};
  if (view !== "run" || !outcome.succeeded) return outcome;
  return runCommand(instantiate, ["minir-run", "result.mlir", ...splitFlags(work.inputs)], "result.mlir", outcome.output);
}
