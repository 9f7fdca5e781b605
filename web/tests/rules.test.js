// Rules in the playground: their errors, their steps, their reasons and their verdicts.
import assert from "node:assert/strict";
import {test} from "node:test";
import {examples} from "../playground/examples.js";
import {findFaintText, overflowsSideways, screenshot, testEachSize} from "./browser.js";
import {choose, compute, lineAtCursor, makeLink, pick, shown, start, write} from "./site.js";

const exercises = examples.filter(example => example.rules);

/** The rule that is wrong in each exercise, and a way to mend it. */
const kAnswers = [
  ["DivToShift", rules => rules.replace("arith.divsi", "arith.divui").replace("arith.shrsi", "arith.shrui")],
  ["AddZero", rules => rules.replace('"0.0 : f32"', '"-0.0 : f32"')],
  ["CompareDifference", rules => rules.replace('"2 : i64"', '"0 : i64"')],
  ["MergeShifts", rules => rules.replace("  replace", "  LessUnsigned(Add(a, b), BitWidth(t));\n$&")],
  ["SelectToAnd", rules => rules.replace(/Pattern SelectToAnd[^}]*\}/, "").replace(/^\/\/ (Pattern| {2}|\})/gm, "$1")],
];

test("each of the five exercises has one wrong rule, which fires, and can be mended", async t => {
  const page = await start(t), listWrong = ({output}) => JSON.parse(output).checks.filter(check => check.verdict === "wrong");
  assert.equal(exercises.length, 5);
  const [given, traces] = [await compute(page, exercises, "verdicts"), await compute(page, exercises, "trace")];
  const mended = await compute(page, exercises.map((each, i) => ({...each, rules: kAnswers[i][1](each.rules)})), "verdicts");
  kAnswers.forEach(([name], i) => {
    assert.deepEqual(listWrong(given[i]).map(check => [check.name, Object.keys(check.input).length > 0]), [[name, true]], given[i].messages);
    assert.ok(traces[i].output.includes(`\n{"name":"${name}"`), name);
    assert.match(JSON.parse(mended[i].output).verdict, /^(tested|proved)$/, name);
  });
});

testEachSize("a link hands out an exercise, whose rule is seen to fire and is refuted", async (t, device) => {
  const teacher = await start(t, device);
  await pick(teacher, "#examples", exercises[0].name);
  const page = await start(t, device, await makeLink(teacher)), trace = page.frameLocator("iframe");
  assert.match(await shown(page, "#rules"), /Pattern MulToShift/);
  assert.match(await shown(page), /arith.shrsi/);
  await choose(page, "trace");
  await trace.locator("#pattern").selectOption("DivToShift");
  assert.match(await trace.locator("#about").innerText(), /^Applies the rule of this name. Here it replaces arith.divsi/);
  await screenshot(page, `playground-rule-${device.viewport.width}`);

  await teacher.reload();
  await choose(teacher, "verdicts");
  assert.match(await teacher.innerText("article.tested"), /MulToShift\s+(line \d+\s+)?No difference on [\d,]+ inputs. That is no proof/);
  const cells = await teacher.locator("article.wrong > table td").allTextContents();
  const [x, c] = ["x", "c"].map(name => parseInt(cells[cells.indexOf(name) + 2]));
  const outcomes = (await teacher.locator("article.wrong .outcome").allTextContents()).map(each => parseInt(each.split(" is ")[1]));
  assert.deepEqual(outcomes, [Math.trunc(x / c) || 0, x >> Math.log2(c >>> 0)]);
  assert.notEqual(outcomes[0], outcomes[1]);
  assert.deepEqual(await findFaintText(teacher), []);
  assert.equal(await overflowsSideways(teacher), false);
  await teacher.click("article.wrong .place");
  assert.equal(await lineAtCursor(teacher), "Pattern DivToShift {");
  await teacher.click("article.wrong h3");
  await screenshot(teacher, `playground-verdicts-${device.viewport.width}`);
});

testEachSize("a mistake in a rule is marked at its line, and Why not says what did not match", async (t, device) => {
  const page = await start(t, device), faulty = "Pattern Typo => replace op<arith.addd>(x: Value, x) with x;";
  await pick(page, "#examples", exercises[0].name);
  for (const tab of ["result", "verdicts", "why"]) {
    await write(page, `// A comment.\n${faulty}`, tab, "#rules");
    assert.match(await page.innerText("#messages"), /^rules.pdll:2:\d+: error: .*arith.addi/);
    assert.equal(await page.textContent("#rules .cm-line:has(.cm-lintRange-error)"), faulty);
  }
  await page.click("#messages .place");
  assert.equal(await lineAtCursor(page), faulty);

  await write(page, `Pattern Twice => replace op<arith.addi>(x: Value, x) with x;
                     Pattern Absent => replace op<arith.ori>(x: Value, x) with x;
                     Pattern Fires => replace op<arith.divsi>(x: Value, y: Value) with op<arith.divui>(x, y);`, "why", "#rules");
  assert.match(await shown(page), new RegExp(
      "^Twice never fired.\nAbsent was never tried: no arith.ori was left for it.\nFires fired once.\n\n1 missed rewrite" +
      "[^]*\ninput.mlir:6:\\d+: remark: Twice did not rewrite 'arith.addi': "));
  await screenshot(page, `playground-rule-why-${device.viewport.width}`);
});
