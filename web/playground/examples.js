// The menu of examples. Those of fusion are the manual's, so the two cannot differ.
import {readFileSync, readdirSync} from "node:fs";

const root = new URL("../../", import.meta.url);
const read = (/** @type {string} */ path) => readFileSync(new URL(path, root), "utf8");
const kFuse = "--linalg-fuse-elementwise-ops";

/** @param {string} group @param {string} name @param {string} text @param {string} passes @param {object} [more] */
function example(group, name, text, passes, more) {
  const language = name.endsWith(".toy") ? "toy" : "mlir";
  return {group, name, text, passes, language, inputs: "--seed=1", rules: "", description: passes, view: "", ...more};
}

/** The lines of `aliases` that `text` needs, directly or not. @param {string} aliases @param {string} text */
function keepUsedAliases(aliases, text) {
  let kept = "";
  for (const line of aliases.trim().split("\n").reverse()) {
    if (new RegExp(`${line.split(" ")[0]}\\b`).test(kept + text)) kept = `${line}\n${kept}`;
  }
  return kept;
}

function listFusionExamples() {
  const page = read("docs/fusion.md");
  const aliases = page.match(/```mlir\n(#[^`]*)```/)[1];
  return [...page.matchAll(/^### (\w+)\n+```mlir\n([^`]*)```/gm)].map(([, name, text]) => {
    const direction = name.match(/By(Expansion|Collapsing)$/)?.[1].toLowerCase();
    return example("Fusion patterns", name, `${keepUsedAliases(aliases, text)}\n${text}`,
                   direction ? `--linalg-fold-reshapes-by-${direction}` : kFuse);
  });
}

/** Each has a rule with a mistake. @param {string} file @param {string} name @param {string} description */
function exercise(file, name, description) {
  const [text, rules] = ["mlir", "pdll"].map(extension => read(`web/playground/exercises/${file}.${extension}`));
  return example("Exercises: find the mistake in a rule", name, text, "", {rules, description, view: "trace"});
}

export const examples = [
  example("First steps", "GELU: seven ops become one", read("examples/gelu.mlir"), kFuse),
  example("First steps", "Folding and common subexpressions", read("examples/tour.mlir"), "--canonicalize --cse"),
  example("First steps", "From tensors down to loops", read("examples/gelu.mlir"),
          `${kFuse} --bufferize --convert-linalg-to-loops --canonicalize`),
  example("First steps", "From loops down to branches", read("web/playground/collatz.mlir"),
          "--convert-scf-to-cf --canonicalize", {view: "graph"}),
  exercise("1-halving", "Exercise 1: halving", "A shift in place of a division"),
  exercise("2-zero", "Exercise 2: zero", "Adding nothing to a float"),
  exercise("3-comparing", "Exercise 3: comparing", "A difference and its sign"),
  exercise("4-shifting", "Exercise 4: shifting", "Two shifts in a row"),
  exercise("5-choosing", "Exercise 5: choosing", "A select in place of an and"),
  ...listFusionExamples(),
  ...readdirSync(new URL("examples/toy/programs/", root)).filter(name => name.endsWith(".toy")).map(
      name => example("Toy", name, read(`examples/toy/programs/${name}`), kFuse)),
];
