// The menu of examples. Those of fusion are the manual's, so the two cannot differ.
import {readFileSync, readdirSync} from "node:fs";

const root = new URL("../../", import.meta.url);
const read = (/** @type {string} */ path) => readFileSync(new URL(path, root), "utf8");
const kFuse = "--linalg-fuse-elementwise-ops";

/** @param {string} group @param {string} name @param {string} text @param {string} passes */
function example(group, name, text, passes) {
  return {group, name, text, passes, language: name.endsWith(".toy") ? "toy" : "mlir", inputs: "--seed=1"};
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

export const examples = [
  example("First steps", "GELU: seven ops become one", read("examples/gelu.mlir"), kFuse),
  example("First steps", "Folding and common subexpressions", read("examples/tour.mlir"), "--canonicalize --cse"),
  ...listFusionExamples(),
  ...readdirSync(new URL("examples/toy/programs/", root)).filter(name => name.endsWith(".toy")).map(
      name => example("Toy", name, read(`examples/toy/programs/${name}`), kFuse)),
];
