// The playground loses no work.
import assert from "node:assert/strict";
import {randomBytes} from "node:crypto";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {copy, findFaintText, inProject, kFuse, minirOpt, overflowsSideways, save, screenshot, testEachSize} from "./browser.js";
import {finish, kSquare, makeLink, openFile, pick, shown, start, url, write, written} from "./site.js";

/** What the page of the first release made of one piece of work. */
const kOldLink = "eJyrVipJrShRslJKSU1TyE3MzNPQVKhWKCjKzCvRiDbUUTCK1bRWqFVQVshLPLy+LFVJRyknMS+9NDE9VclKqSS/UklHqSCxuDi1WMlKSVc3uRikIjOvoLQEIlCcmppia65UCwChmiBc";
const kOldStorage = '{"text":"def main() { print([1, 2]); } # naïve","language":"toy","passes":"--cse","inputs":"--seed=7"}';
const kOldText = JSON.parse(kOldStorage).text;

const waitForText = (page, text) => page.waitForFunction(
    wanted => [...document.querySelectorAll("#source .cm-line")].map(line => line.textContent).join("\n") === wanted, text);

async function startHomework(t, device) {
  const page = await start(t, device);
  await write(page, kSquare);
  await page.fill("#name", "Homework");
  return page;
}

async function append(page, text) {
  await page.press("#source .cm-content", "Control+End");
  await page.keyboard.type(text);
}

async function openSecondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await finish(tab);
  return tab;
}

testEachSize("a link is looked at, and an edit of it leaves one's own work alone", async (t, device) => {
  const page = await startHomework(t, device);
  await page.evaluate(link => location.assign(`#${link}`), kOldLink);
  await waitForText(page, kOldText);
  assert.match(await page.innerText("#notice"), /You are looking at a link/);
  await screenshot(page, `playground-link-${device.viewport.width}`);
  await append(page, "!");
  assert.match(await page.innerText("#notice"), /your copy of a link/);
  await page.evaluate(() => history.back());
  await waitForText(page, kSquare);
  await page.evaluate(() => history.forward());
  await waitForText(page, `${kOldText}!`);
  await page.reload();
  await waitForText(page, `${kOldText}!`);
  await pick(page, "#own-work", "Homework");
  assert.equal(await written(page), kSquare);
});

testEachSize("an example, a file and another language leave the work and its undo history", async (t, device) => {
  const page = await startHomework(t, device);
  await append(page, "//");
  await pick(page, "#examples", "Folding and common subexpressions");
  await append(page, " ");
  await openFile(page, "other.toy", kOldText);
  assert.deepEqual([await written(page), await page.inputValue("#language")], [kOldText, "toy"]);
  await pick(page, "#own-work", "Homework");
  await openFile(page, "picture.png", readFileSync(inProject("docs/trace.png")));
  assert.match(await page.innerText("#notice"), /picture.png was not opened: it is not text/);
  await page.selectOption("#language", "toy");
  assert.equal(await written(page), `${kSquare}//`);
  await page.press("#source .cm-content", "Control+z");
  assert.ok(!(await written(page)).endsWith("//"));

  await page.click("#own-work");
  await page.waitForSelector("dialog[open] .item");
  assert.deepEqual(await page.locator("dialog[open] b").allTextContents(), ["Homework", "other.toy", "Folding and common subexpressions", "New"]);
  await screenshot(page, `playground-work-${device.viewport.width}`);
  assert.equal(await overflowsSideways(page), false);
});

testEachSize("an edit in one tab and new passes in another both survive", async (t, device) => {
  const page = await startHomework(t, device), tab = await openSecondTab(page);
  await append(page, "// one");
  await waitForText(tab, `${kSquare}// one`);
  await tab.fill("#passes", "--cse");
  await page.waitForFunction(() => document.getElementById("passes").value === "--cse");
  const third = await openSecondTab(page);
  assert.deepEqual([await written(third), await third.inputValue("#passes")], [`${kSquare}// one`, "--cse"]);
});

test("a tab that has slept through another's edit writes over nothing", async t => {
  const page = await startHomework(t), tab = await openSecondTab(page);
  await tab.evaluate(() => void (window.onstorage = null));
  await append(page, "// one");
  await tab.waitForFunction(() => Object.values(localStorage).join().includes("// one"));
  await append(tab, "// two");
  assert.match(await tab.innerText("#notice"), /Another tab .* “Homework \(2\)”/);
  assert.equal(await written(tab), `${kSquare}// two`);
  await pick(tab, "#own-work", "Homework");
  assert.equal(await written(tab), `${kSquare}// one`);
});

testEachSize("arrows and typing move through a menu, and only Enter chooses", async (t, device) => {
  const page = await startHomework(t, device), focused = () => page.innerText("dialog[open] .item:focus b");
  await page.press("#examples", "ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(), "Folding and common subexpressions");
  await screenshot(page, `playground-examples-${device.viewport.width}`);
  await page.keyboard.press("Escape");
  await page.locator("#add-pass").pressSequentially("cse");
  await page.waitForSelector("dialog[open] .item");
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(), "--cse");
  assert.equal(await page.innerText("dialog[open] .item:focus span"), "Merge ops that compute the same");
  assert.deepEqual([await written(page), await page.inputValue("#passes")], [kSquare, kFuse]);
  await page.keyboard.press("Enter");
  assert.equal(await page.inputValue("#passes"), `${kFuse} --cse`);
  await page.click("#add-pass");
  await page.waitForSelector("dialog[open] .row:nth-child(50)");
  assert.deepEqual(await page.locator("dialog[open] .item:has(span:empty)").allTextContents(), []);
  assert.deepEqual(await findFaintText(page), []);
  await screenshot(page, `playground-passes-${device.viewport.width}`);
});

test("any piece can be saved as a file, which minir-opt reads and the page opens whole", async t => {
  const page = await startHomework(t);
  await page.click("#show-rules");
  await write(page, "// A rule\n// to come.", "result", "#rules");
  await pick(page, "#own-work", "New");
  await page.click("#own-work");
  const row = page.locator('.row:has(b:text-is("Homework"))'), file = await save(page, row.getByText("Save"));
  assert.equal(file.name, "Homework.mlir");
  assert.equal(minirOpt([], file.text).stdout, minirOpt([], kSquare).stdout);
  page.once("dialog", question => question.accept());
  await row.getByText("Delete").click();
  await row.waitFor({state: "detached"});
  await page.keyboard.press("Escape");
  await openFile(page, file.name, `\ufeff${file.text.replaceAll("\n", "\r\n")}`);
  assert.deepEqual([await written(page), await shown(page, "#rules"), await page.inputValue("#passes")], [kSquare, "// A rule\n// to come.", kFuse]);
});

test("work and links of the first release still open", async t => {
  const linked = await start(t, undefined, `${url}#${kOldLink}`), stored = await start(t);
  await stored.evaluate(json => localStorage.setItem("minir playground", json), kOldStorage);
  for (const page of [linked, await openSecondTab(stored)]) {
    const fields = await Promise.all(["#language", "#passes", "#inputs"].map(field => page.inputValue(field)));
    assert.deepEqual([await written(page), ...fields], [kOldText, "toy", "--cse", "--seed=7"]);
    assert.match(await shown(page), /func.func @main/);
  }
});

test("a link carries the work elsewhere, and a damaged one harms nothing", async t => {
  const page = await startHomework(t), link = await makeLink(page);
  assert.equal(await copy(page, page.locator("#link")), link);
  const other = await start(t, undefined, link);
  assert.deepEqual([await written(other), await other.inputValue("#name")], [kSquare, "Homework"]);
  await page.evaluate(address => location.assign(address), link.slice(0, -9));
  await page.waitForSelector("#notice:has-text('damaged')");
  assert.equal(await written(page), kSquare);
});

testEachSize("what is too large for a link, or for the browser's storage, is said to be", async (t, device) => {
  const page = await startHomework(t, device), makeText = size => randomBytes(size / 2).toString("hex").replace(/.{100}/g, "// $&\n");
  await openFile(page, "weights.mlir", makeText(3_500_000));
  await page.click("#share");
  await page.waitForSelector("#notice:has-text('too large for a link')");
  assert.equal(new URL(page.url()).hash, "");
  await openFile(page, "more.mlir", makeText(3_500_000));
  assert.match(await page.innerText("#notice"), /cannot store this/);
  await pick(page, "#own-work", "Homework");
  assert.equal(await written(page), kSquare);
});
