// What the trace says has become of an op, and of the run.
import assert from "node:assert/strict";
import {test} from "node:test";
import {kFuse, minirOpt, open, screenshot, testEachSize} from "./browser.js";
import {gpt2, record, text} from "./record.js";

const kWithLocations = ["--mlir-print-debuginfo", "--mlir-print-local-scope"];

/**
 * The judge, which knows nothing of the trace. It reads the ops of a text that was printed with its locations: each
 * one's line, its name, the op around it, and the line of the input that its location gives.
 */
function readOps(printed) {
  const ops = [], open = [];
  printed.split("\n").forEach((text, i) => {
    const name = text.match(/^ *(?:%[^=]*= )?([a-z][\w.]*)/)?.[1];
    if (name) ops.push({line: i + 1, name: {return: "func.return", module: "builtin.module"}[name] ?? name, parent: open.at(-1)});
    const op = name ? ops.at(-1) : /^ *\}/.test(text) && open.pop();
    if (op && text.endsWith("{")) open.push(op);
    else if (op) op.origin = Number(text.match(/loc\("[^"]*":(\d+):\d+\)$/)?.[1]);
  });
  return ops;
}

/** For each line: the page's answer, and the ops of the output that it names. */
const askEach = (page, lines) => page.evaluate(`${JSON.stringify(lines)}.map(line => {
  const answer = element("div", "", ...search(String(line)).sentences[0]);
  const links = [...answer.querySelectorAll(".result")].filter(link => link.previousSibling.data !== ", inside ");
  return {sentence: answer.textContent, named: links.map(link => link.textContent)};
})`);

for (const file of ["tests/Trace/layer.mlir", "examples/gelu.mlir", gpt2].filter(Boolean)) {
  const name = file.split("/").at(-1);
  test(`each line of ${name} is followed to the right op of the output`, async t => {
    const {url, input, output} = record(file, kFuse, "--cse"), outputLines = output.split("\n");
    const before = readOps(minirOpt(kWithLocations, input).stdout).filter(op => op.origin);
    const after = readOps(minirOpt([kFuse, "--cse", ...kWithLocations], input).stdout);
    const numAliases = outputLines.findIndex(line => line.startsWith("module"));
    const findTwins = op => after.filter(other => other.origin === op.origin && other.name === op.name);
    const answers = await askEach(await open(t, url), before.map(op => op.origin));
    const counts = {"by location": 0, "by body": 0, "with their parent": 0, "merged": 0, "by output alone": 0, "erased": 0};
    before.forEach((op, i) => {
      const {sentence, named} = answers[i];
      const found = named.map(link => {
        const [, results, opName, line] = link.match(/^(%.*= |)(\S+) at line (\d+)$/), there = after.find(each => each.line === line - numAliases);
        assert.ok(outputLines[line - 1].trim().startsWith(results) && there.name === opName, sentence);
        return there;
      });
      // Scalar ops keep their locations, and so show where a body has gone. Any other op may lend its own to new ones.
      const holders = before.filter(inner => inner.parent === op && !/yield|constant|index/.test(inner.name)).flatMap(findTwins).map(twin => twin.parent);
      const isFused = op.name.startsWith("linalg.") && holders.length > 0, expected = isFused ? holders : findTwins(op);
      assert.ok(sentence.includes(`${op.name} of line ${op.origin} `), sentence);
      assert.doesNotMatch(sentence, /cannot tell/);
      if (!/and \d+ more/.test(sentence)) assert.ok(expected.every(each => found.includes(each)), sentence);
      // An op into which another is merged keeps its own location.
      const isMerged = /merged into another op/.test(sentence), isAlike = each => isMerged && each.name === (expected[0] ?? op).name;
      if (expected.length && !op.name.endsWith("yield")) assert.ok(found.every(each => expected.includes(each) || isAlike(each)), sentence);
      if (isMerged && !op.name.startsWith("linalg.")) assert.ok(found.every(isAlike), sentence);
      const goesWithParent = /around it/.test(sentence);
      if (goesWithParent) assert.deepEqual(named, answers[before.indexOf(op.parent)].named, sentence);
      if (expected.length) ++counts[isFused ? "by body" : "by location"];
      else if (goesWithParent) ++counts["with their parent"];
      else if (isMerged) ++counts.merged;
      else ++counts[found.length ? "by output alone" : "erased"];
    });
    t.diagnostic(`${before.length} ops: ${JSON.stringify(counts)}`);
    assert.ok(counts["by location"] && counts["by body"]);
  });

  test(`with a loc(...) on each op of ${name}, the answers are the same, and show it`, async t => {
    const plain = record(file, kFuse), located = record(minirOpt(kWithLocations, plain.input).stdout.replaceAll("<stdin>", "input.mlir"), kFuse);
    const ops = readOps(located.input).filter(op => op.origin);
    const expected = await askEach(await open(t, plain.url), ops.map(op => op.origin));
    (await askEach(await open(t, located.url), ops.map(op => op.line))).forEach(({sentence, named}, i) => {
      assert.deepEqual(named, expected[i].named, sentence);
      assert.ok(sentence.includes(`${ops[i].name} of line ${ops[i].line}, from input.mlir:${ops[i].origin}:`), sentence);
    });
  });
}

async function ask(page, query) {
  await page.fill("#find", query);
  return text(page, "#found");
}

const lowered = record("examples/gelu.mlir", "--lower-to-emitc");
testEachSize("GELU's erf ends in its one loop nest, and a click goes there", async (t, device) => {
  const page = await open(t, lowered.url, device), lines = lowered.output.split("\n");
  const erf = lines.findIndex(line => line.includes("erff(")), nest = lines.findLastIndex((line, i) => i < erf && /^ {4}scf.for/.test(line));
  const value = lines[erf].match(/%\w+/)[0], line = lowered.lineOf("math.erf");
  assert.equal(await ask(page, "math.erf"),
               `%r = math.erf of line ${line} ends in the output as ${value} = emitc.formula at line ${erf + 1}, inside scf.for at line ${nest + 1}.`);
  assert.match(await ask(page, "%erf"), new RegExp(`ends in the output as scf.for at line ${nest + 1}\\.$`));
  await ask(page, String(line));
  await page.click("#found .result");
  assert.equal(await text(page, "mark.wanted"), `${lines[erf]}\n`);
  const [mark, pane] = await Promise.all(["mark.wanted", "#output"].map(selector => page.locator(selector).boundingBox()));
  assert.ok(mark.y >= pane.y && mark.y < Math.min(pane.y + pane.height, device.viewport.height));
  await screenshot(page, `trace-answer-${device.viewport.width}`);
});

const small = record(`// A comment.
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32) {
  %a = arith.muli %x, %y : i32 loc("model.py":40:1)
  %b = arith.muli %x, %y
      : i32 loc("square"("model.py":3:5))
  %same = arith.andi %x, %x : i32
  %idle = arith.subi %x, %y : i32
  return %a, %b, %same : i32, i32, i32
}
`, "--cse", "--canonicalize");
testEachSize("each kind of question gets its own answer", async (t, device) => {
  const page = await open(t, small.url, device);
  const merged = '%b = arith.muli of line 4, from "square" at model.py:3:5, is merged into another op in step 1 (cse). ' +
                 "In the output that is %0 = arith.muli at line 3.";
  for (const query of ["4", "line 5", "%b", "input.mlir:4", "some/folder/input.mlir:4:8: error", "model.py:3"]) {
    assert.equal(await ask(page, query), merged);
  }
  assert.equal(await ask(page, "6"), "%same = arith.andi of line 6 is replaced by the block argument %x in step 2 (fold).");
  assert.equal(await ask(page, "7"), "%idle = arith.subi of line 7 is erased in step 1 (cse), as nothing uses it.");
  assert.equal(await ask(page, "1"), "There is no op on line 1.");
  assert.equal(await ask(page, "10"), "There is no such line: the input has 9 lines.");
  assert.equal(await ask(page, "other.mlir:4"), "The input is input.mlir, and none of its ops is from other.mlir:4.");
});

test("where nothing was recorded, the page says that it cannot tell", async t => {
  const {url} = record(`func.func @f(%x: i32) -> i32 {
    %slot = memref.alloca() : memref<i32>
    memref.store %x, %slot[] : memref<i32>
    %y = memref.load %slot[] : memref<i32>
    return %y : i32
  }`, "--mem2reg");
  assert.match(await ask(await open(t, url), "3"), /erased in step 1 \(mem2reg\). The trace cannot tell/);
});

const compiled = record("examples/gelu.mlir", kFuse, "--emit-c");
const failing = record(`func.func @f(%x: tensor<4xf32>) { "t.unknown"(%x) : (tensor<4xf32>) -> () return }`,
                       "--allow-unregistered-dialect", "--bufferize");
testEachSize("the trace of --emit-c ends with the C, and that of a failing pass with its error", async (t, device) => {
  const page = await open(t, `${compiled.url}#output`, device);
  assert.match(compiled.output, /Generated by minir/);
  assert.deepEqual([await text(page, "#output"), await text(page, "#about")], [compiled.output, "The C as it is printed."]);
  assert.match(await ask(page, "math.erf"), /ends in the final IR as/);

  assert.equal(failing.status, 1);
  await page.goto(`${failing.url}#output`);
  assert.equal(await text(page, "#name"), "error in bufferize");
  assert.equal((await text(page, "#output")).split("\n")[0], failing.errors.split("\n")[0]);
  await screenshot(page, `trace-error-${device.viewport.width}`);
  await page.click("#previous");
  assert.match(await text(page, "#about"), /was not printed/);
  assert.match(await text(page, "#output"), /t.unknown/);
});
