// What each tab of the playground shows, as commands for minir's tools.
//
// Where one command's output is the next one's input, it is printed with its locations. So each message is about a
// line that the user wrote.

/**
 * @typedef {object} Work What the user has written.
 * @property {string} text
 * @property {string} language "mlir" or "toy".
 * @property {string} passes Flags of minir-opt.
 * @property {string} inputs Flags of minir-run.
 * @property {string} rules In PDLL.
 * @property {string} [graph] Options of --view-cfg.
 *
 * @typedef {object} Outcome
 * @property {boolean} succeeded
 * @property {string} output
 * @property {string} messages
 * @property {string} [remarks] More messages, which are only to be marked in the editors.
 *
 * @typedef {(settings: object) => Promise<any>} Instantiate Emscripten's factory.
 */

const kWithLocations = "--mlir-print-debuginfo";

/** @returns {null} */
const endOfInput = () => null;

/** Splits as a shell would, at spaces outside quotes. @param {string} flags */
const splitFlags = flags =>
    (flags.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map(flag => flag.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

/** The commands for one piece of work. After one has failed, the rest are not run. */
class Job {
  succeeded = true;
  messages = "";
  remarks = "";

  /** @param {Instantiate} instantiate @param {Work} work */
  constructor(instantiate, work) {
    this.instantiate = instantiate;
    this.work = work;
    this.hasRules = Boolean(work.rules?.replace(/\/\/.*/g, "").trim());
  }

  /**
   * Runs one command, in an instance of its own, so that a fatal error leaves nothing behind.
   * @param {string[]} command Its second word is the file that holds `text`.
   * @returns {Promise<string>} The file `out`, or else what was printed.
   */
  async run(command, text = "") {
    const kMostPrinted = 10_000_000;
    if (!this.succeeded) return "";
    const printed = {output: "", messages: ""};
    const printTo = (/** @type {"output" | "messages"} */ stream) => (/** @type {string} */ line) => {
      if (printed[stream].length > kMostPrinted) return;
      printed[stream] += line + "\n";
      if (printed[stream].length > kMostPrinted) printed[stream] += "The rest is left out: it is too long.\n";
    };
    const {FS, callMain} = await this.instantiate({print: printTo("output"), printErr: printTo("messages"), stdin: endOfInput});
    FS.writeFile(command[1], text);
    FS.writeFile("rules.pdll", this.work.rules ?? "");
    try {
      this.succeeded = callMain(command) === 0;
      this.messages += printed.messages;
      return FS.analyzePath("out").exists ? new TextDecoder().decode(FS.readFile("out")) : printed.output;
    } catch (error) {
      const isTooDeep = /call stack|too much recursion/.test(String(error));
      this.succeeded = false;
      this.messages += `${printed.messages.slice(0, 10_000)}fatal error: ${
          isTooDeep ? "this is nested too deeply for the browser's stack; minir's own tools go deeper" : error}\n`;
      return "";
    }
  }

  /** Runs the rules and the passes on the input. @param {...string} flags */
  async optimize(...flags) {
    const {text, language, passes} = this.work, isToy = language === "toy";
    const input = isToy ? await this.run(["toyc", "input.toy", "-emit=linalg", kWithLocations], text) : text;
    const rules = this.hasRules && !passes.includes("apply-rules") ? ["--apply-rules=rules.pdll"] : [];
    const own = splitFlags(passes).filter(flag => !flags.includes(flag) && !(flags.includes(kWithLocations) && flag === "--emit-c"));
    return this.run(["minir-opt", isToy ? "toy.mlir" : "input.mlir", ...rules, ...own, ...flags], input);
  }

  /** Runs a tool on the result of the passes. @param {string} tool @param {...string} flags */
  async runOnResult(tool, ...flags) {
    return this.run([tool, "result.mlir", ...flags], await this.optimize(kWithLocations, "-o", "out"));
  }

  /** Takes the first match out of the messages. @param {RegExp} expression */
  takeMessage(expression) {
    const [found = ""] = this.messages.match(expression) ?? [];
    this.messages = this.messages.replace(found, "");
    return found;
  }
}

/** A line for each rule, on how often it fired. @param {Job} job */
async function countFirings(job) {
  await job.optimize("--mlir-pass-statistics", "-o", "unused");
  const report = job.succeeded ? job.takeMessage(/[^]*/).match(/^ApplyRules\n(?: .*\n)*/gm)?.join("") ?? "" : "";
  const rows = [...report.matchAll(/^ +(\d+) +(\d+) +[\d.]+ +(.*)/gm)];
  const rules = await job.run(["list-rules", "rules.pdll"]);
  return [...rules.matchAll(/(.*)\t(.*)/g)].map(([, name, root]) => {
    const [tried, fired] = [1, 2].map(column => rows.reduce((sum, row) => sum + (row[3] === name ? +row[column] : 0), 0));
    if (fired) return `${name} fired ${fired === 1 ? "once" : `${fired} times`}.\n`;
    return tried ? `${name} never fired.\n` : `${name} was never tried: no ${root} was left for it.\n`;
  }).join("");
}

/** @param {Job} job */
async function explain(job) {
  const firings = job.hasRules ? await countFirings(job) : "";
  const flags = [job.hasRules && "--explain=rules.pdll", (!job.hasRules || job.work.passes.trim()) && "--explain"];
  await job.optimize(...flags.filter(Boolean), "-o", "unused");
  if (!job.succeeded) return "";
  job.takeMessage(/^warning: no pattern called 'rules.pdll' was tried\n(note: .*\n)?/m);
  const summary = job.takeMessage(/^\d+ missed rewrite.*\n( .*\n)*(?![^])/m);
  job.remarks = job.takeMessage(/[^]*/);
  return [firings, summary, job.remarks].filter(Boolean).join("\n");
}

/** @param {Job} job */
async function checkRules(job) {
  if (!job.hasRules) {
    job.messages = "There are no rules yet. Write one under Rules, or pick an exercise from the examples.\n";
    return "";
  }
  const json = await job.run(["minir-check", "rules.pdll", "--solver=none", "--json"]);
  if (!json || /(^|: )error: /m.test(job.messages)) return "";
  job.succeeded = true;  // A rule that is wrong is an answer too.
  for (const {verdict, line, reason} of JSON.parse(json).checks) {
    if (verdict === "wrong") job.remarks += `rules.pdll:${line}:1: error: This rule is wrong: ${reason}\n`;
  }
  return json;
}

/** @type {Record<string, (job: Job) => Promise<string>>} The output of each tab, and the list of passes. */
const kOutputs = {
  passes: job => job.run(["minir-opt", "input.mlir", "--list-passes"]),
  toy: job => job.run(["toyc", "input.toy", "-emit=mlir"], job.work.text),
  result: job => job.optimize("-o", "out"),
  trace: job => job.optimize("--trace=out", "-o", "unused"),
  c: job => job.optimize("--emit-c", "-o", "out"),
  run: job => job.runOnResult("minir-run", ...splitFlags(job.work.inputs)),
  why: explain,
  verdicts: checkRules,
  async llvm(job) {
    const lowered = await job.runOnResult("minir-opt", "--lower-to-llvm", kWithLocations, "-o", "out");
    return job.run(["minir-translate", "lowered.mlir", "--mlir-to-llvmir", "-o", "out"], lowered);
  },
  async graph(job) {
    await job.runOnResult("minir-opt", `--view-cfg=${job.work.graph.trim()}`, "--allow-unregistered-dialect", "-o", "unused");
    return job.takeMessage(/^digraph CFG \{\n(?: .*\n)*\}\n(?![^])/m);
  },
};

/** @param {Instantiate} instantiate @param {Work} work @param {string} view @returns {Promise<Outcome>} */
export async function compute(instantiate, work, view) {
  const job = new Job(instantiate, work), output = await kOutputs[view](job);
  return {succeeded: job.succeeded, output, messages: job.messages, remarks: job.remarks};
}
