// The playground, served to this machine alone, and the things that a student does there.
import {once} from "node:events";
import {readFileSync, readdirSync} from "node:fs";
import {createServer} from "node:http";
import {extname, join} from "node:path";
import {after} from "node:test";
import {inProject, open} from "./browser.js";

export const site = inProject("build-playground/site");
const kTypes = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"};
const server = createServer((request, response) => {
  const name = request.url.slice(1) || "index.html";
  if (!readdirSync(site).includes(name)) return response.writeHead(404).end();
  response.writeHead(200, {"content-type": kTypes[extname(name)]}).end(readFileSync(join(site, name)));
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());
export const url = `http://127.0.0.1:${server.address().port}/`;

export const finish = page => page.waitForSelector("#status:text-matches('Done|Failed')");
export const shown = (page, editor = "#result") => page.locator(`${editor} .cm-line`).allTextContents().then(lines => lines.join("\n"));
export const written = page => shown(page, "#source");

export async function start(t, device, address = url) {
  const page = await open(t, address, device);
  await finish(page);
  return page;
}

export async function choose(page, tab) {
  await page.click(`#tab-${tab}`);
  await finish(page);
}

/** Replaces all of an editor's text. */
export async function write(page, text, tab = "result", editor = "#source") {
  await page.press(`${editor} .cm-content`, "Control+A");
  await page.keyboard.type(text[0]);  // In Firefox, insertText over a selection leaves a line break.
  await page.keyboard.insertText(text.slice(1));
  await choose(page, tab);
}

/** Chooses from a menu. */
export async function pick(page, menu, name) {
  await page.click(menu);
  await page.click(`dialog[open] .item:has(b:text-is("${name}"))`);
  await finish(page);
}

export async function openFile(page, name, contents) {
  await page.setInputFiles("#file", {name, mimeType: "application/octet-stream", buffer: Buffer.from(contents)});
  await page.waitForFunction(() => !document.getElementById("file").value);
}

export async function makeLink(page) {
  await page.click("#share");
  return page.inputValue("#link");
}

/** The line of the editor that has the keyboard's focus, at its cursor. */
export const lineAtCursor = page => page.evaluate(() => {
  const node = getSelection().anchorNode;
  const line = (node.closest ? node : node.parentElement).closest("#work .cm-line");
  return document.activeElement.contains(line) && line.textContent;
});

/** Asks the site's worker directly, which is quicker for many inputs. */
export const compute = (page, works, view) => page.evaluate(async ([works, view]) => {
  const worker = new Worker("worker.js", {type: "module"}), outcomes = [];
  for (const work of works) {
    worker.postMessage({work, view});
    outcomes.push((await new Promise(resolve => worker.addEventListener("message", resolve, {once: true}))).data);
  }
  return outcomes;
}, [works, view]);

export const kSquare = "func.func @main(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }";
