// Traces for the tests, made by the native minir-opt.
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {basename, isAbsolute, join} from "node:path";
import {after} from "node:test";
import {pathToFileURL} from "node:url";
import {inProject, minirOpt} from "./browser.js";

const scratch = mkdtempSync(join(tmpdir(), "minir-trace-"));
after(() => rmSync(scratch, {recursive: true}));

export const gpt2 = [inProject("../shared/corpus/models/torch-mlir/gpt2.mlir")].find(existsSync);
export const text = (page, selector) => page.locator(selector).allTextContents().then(texts => texts.join("\n"));

/** `source` is a file, or else the text of one. */
export function record(source, ...flags) {
  const isFile = source.endsWith(".mlir"), folder = mkdtempSync(join(scratch, "page-"));
  const input = isFile ? readFileSync(isAbsolute(source) ? source : inProject(source), "utf8") : source;
  const [file, page] = [isFile ? basename(source) : "input.mlir", "trace.html"].map(name => join(folder, name));
  writeFileSync(file, input);
  const {stdout, stderr, status} = minirOpt([file, `--trace=${page}`, ...flags]);
  const lineOf = part => input.split(part)[0].split("\n").length;
  return {url: pathToFileURL(page).href, input, output: stdout, errors: stderr, status, lineOf};
}
