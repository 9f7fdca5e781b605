// Bundles the site: node build.js BIN SITE, where BIN has what Emscripten made.
import {copyFileSync, readFileSync, readdirSync, writeFileSync} from "node:fs";
import {join, resolve} from "node:path";
import {fileURLToPath} from "node:url";
import {buildSync, transformSync} from "esbuild";
import {examples} from "./examples.js";

const [bin, site] = process.argv.slice(2).map(path => resolve(path));
process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const {metafile} = buildSync({
  absWorkingDir: process.cwd(),
  entryPoints: ["main.js", "worker.js", "playground.css"], outdir: site, bundle: true, minify: true, format: "esm",
  alias: {"minir.mjs": join(bin, "minir.mjs")}, define: {EXAMPLES: JSON.stringify(examples)}, metafile: true,
});
// These are plain scripts, since the trace is one file without modules.
const shared = ["dom.js", "layout.js"].map(name => readFileSync(join("../trace", name), "utf8")).join("");
writeFileSync(join(site, "shared.js"), transformSync(shared, {minify: true}).code);
copyFileSync("index.html", join(site, "index.html"));
copyFileSync(join(bin, "minir.wasm"), join(site, "minir.wasm"));

// The packages in the bundle ask that their licences go with it.
const packages = Object.keys(metafile.inputs).join("\n").match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/g);
const licences = ["../..", ...new Set(packages)].map(
    folder => readFileSync(join(folder, readdirSync(folder).find(name => /^licen[sc]e/i.test(name))), "utf8"));
writeFileSync(join(site, "licences.txt"), [...new Set(licences)].join("\n----\n\n"));
