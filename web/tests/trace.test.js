// The page that --trace writes, used as a reader would.
import assert from "node:assert/strict";
import {readFileSync, readdirSync} from "node:fs";
import {test} from "node:test";
import {copy, findFaintText, inProject, kFuse, kPhone, minirOpt, open, overflowsSideways, save, screenshot, testEachSize} from "./browser.js";
import {record, text} from "./record.js";

const layer = record("tests/Trace/layer.mlir", kFuse), gelu = record("examples/gelu.mlir", kFuse);
const reprint = ir => minirOpt(["--allow-unregistered-dialect"], ir).stdout;
const irOfEachStep = page => page.evaluate(
    "trace.steps.map((_, step) => timeline.snapshot(step).lines.map(line => line.text).join('\\n'))");

/** A sum of many exponentials, whose diffs are long and whose graphs are wide. */
function wideSum(count) {
  const each = make => Array.from({length: count}, (_, i) => make(i)).join(", "), type = "tensor<8xf32>";
  const attributes = n => `{indexing_maps = [${"#id, ".repeat(n)}#id], iterator_types = ["parallel"]}`;
  return `#id = affine_map<(i) -> (i)>
    func.func @f(${each(i => `%in${i}: ${type}`)}, %o: ${type}) -> ${type} {
      %e = linalg.generic ${attributes(1)} ins(%o : ${type}) outs(%o : ${type}) {
      ^bb0(%a: f32, %b: f32):  %c = math.exp %a : f32  linalg.yield %c : f32 } -> ${type}
      %r = linalg.generic ${attributes(count + 1)} ins(${each(i => `%in${i}`)}, %e : ${each(() => type)}, ${type}) outs(%o : ${type}) {
      ^bb0(${each(i => `%x${i}: f32`)}, %s0: f32, %out: f32):
        ${each(i => `%s${i + 1} = arith.addf %s${i} , %x${i} : f32`).replaceAll("f32, ", "f32\n")}
        linalg.yield %s${count} : f32 } -> ${type}
      return %r : ${type}
    }`;
}
const wide = record(wideSum(30), kFuse);

test("the steps lead through valid IR from the input to the output", async t => {
  const branches = record("tests/Dialect/ControlFlow/canonicalize.mlir", "--canonicalize", "--allow-unregistered-dialect");
  assert.equal(reprint((await irOfEachStep(await open(t, branches.url))).at(-1)), branches.output);
  const steps = (await irOfEachStep(await open(t, layer.url))).map(reprint);
  assert.deepEqual([steps[0], steps.at(-1)], [reprint(layer.input), layer.output]);
  assert.equal(new Set(steps).size, steps.length);
});

test("a step has a sentence, its source line, a diff and graphs", async t => {
  const page = await open(t, `${layer.url}#1`);
  await screenshot(page, "trace");
  assert.equal(await text(page, "#name"), "FuseElementwiseOps");
  assert.match(await text(page, "#about"), /^Computes a producer's .* replaces 2 × linalg.generic with linalg.generic\.$/);
  const [, line, source] = (await text(page, "#source")).match(/^line (\d+) (.*)/);
  assert.equal(source, layer.input.split("\n")[line - 1].trim());
  assert.equal(await text(page, "#before .node.removed .body"), "addf\nmulf");
  assert.equal(await text(page, "#after .node.added .body"), "addf mulf");
  assert.deepEqual(await findFaintText(page), []);
});

test("each pattern in the sources has a sentence", async t => {
  const kNoPatterns = ["CanonicalizeHook", "ConvertAtSite", "FloatingPoint"];
  const kName = /^(?:struct|class) (\w+)(?: final)? *: *(?:public )?[\w:]*Pattern\b|[,{(]\s*"((?:[A-Z][a-z]+){2,}\w*)"|runStep\(.*?"(.*?)"/gm;
  const files = ["src/Conversion", "src/Dialect", "src/LLVM/Conversion", "src/Lowering", "src/Scalar", "src/Target", "src/Transforms", "examples/toy"]
      .flatMap(folder => readdirSync(inProject(folder), {recursive: true}).map(name => inProject(`${folder}/${name}`)));
  const names = files.filter(file => /\.(cpp|h)$/.test(file)).flatMap(
      file => [...readFileSync(file, "utf8").matchAll(kName)].map(match => match.slice(1).find(Boolean)));
  assert.ok(names.length >= 200, `${names.length}`);
  const page = await open(t, layer.url);
  const lacking = await page.evaluate(`${JSON.stringify(names)}.filter(name => !purposeOf(name))`);
  assert.deepEqual(lacking.filter(name => !kNoPatterns.includes(name)), []);
});

test("a line, a value and a click all find the steps that fused an op away", async t => {
  const page = await open(t, gelu.url);
  const line = gelu.lineOf("%biases = "), fusions = async () => (await text(page, ".row.step")).match(/Fuse/g)?.length;
  await page.fill("#find", `line ${line}`);
  const steps = await text(page, ".row.step");
  assert.ok(await fusions() >= 2, steps);
  assert.match(await text(page, "#found"), /ends in the output as %\d+ = linalg.generic at line \d+\.$/);
  await page.fill("#find", "%biases");
  assert.equal(await text(page, ".row.step"), steps);
  await page.goto(`${gelu.url}#0`);
  await page.click(`#diff .after .line-number:text-is("${line}")`);
  assert.equal(await text(page, ".row.step"), steps);
  await page.fill("#find", "math.nothing");
  assert.equal(await text(page, "#found"), "math.nothing is in 0 steps, and in 0 lines of the output.");
});

test("the output is what minir-opt prints, and can be saved", async t => {
  const page = await open(t, gelu.url);
  await page.keyboard.press("End");
  assert.equal(await text(page, "#output"), gelu.output);
  assert.deepEqual(await save(page, page.locator("#save")), {name: "output.mlir", text: gelu.output});
});

testEachSize("the IR after any pass can be copied and saved, with its large constants", async (t, device) => {
  const passes = ["--canonicalize", "--cse", "--bufferize"], type = "tensor<40xi32>";
  const source = `func.func @f(%x: ${type}) -> (${type}, ${type}) {
    %c = arith.constant dense<[${[...Array(40).keys()]}]> : ${type}  %d = arith.addi %c, %c : ${type}
    %a = arith.muli %x, %d : ${type}  %b = arith.muli %x, %d : ${type}  return %a, %b : ${type}, ${type} }`;
  const {url} = record(source, ...passes);
  for (const count of [1, 2, 3]) {
    const page = await open(t, `${url}#pass${count}`, device), saved = await save(page, page.locator("#save"));
    assert.equal(reprint(saved.text), minirOpt(passes.slice(0, count), source).stdout);
    assert.equal(await copy(page, page.locator("#copy")), saved.text);
  }
});

test("the keyboard reaches each pass and the output, also under a filter, and collapses a pass", async t => {
  const page = await open(t, record("tests/Trace/layer.mlir", kFuse, "--bufferize", "--convert-linalg-to-loops").url);
  const press = async key => {
    await page.keyboard.press(key);
    return text(page, "#name");
  };
  await page.fill("#find", "math.nothing");
  await page.fill("#find", "arith.maximumf");
  await page.keyboard.press("Enter");
  const visited = [await press("Home")];
  while (visited.length < 40 && visited.at(-1) !== "output") visited.push(await press("ArrowDown"));
  assert.deepEqual(visited, (await text(page, ".row .name")).split("\n"));
  assert.ok(["bufferize", "convert-linalg-to-loops"].every(pass => visited.includes(pass)));
  await press("ArrowLeft");
  assert.equal(await press("ArrowRight"), "output");

  await page.fill("#find", "");
  await page.press("#list", "Home");
  assert.equal(await press("ArrowDown"), "linalg-fuse-elementwise-ops");
  await press("Enter");
  assert.equal(await page.locator(".row.step").count(), 0);
  assert.equal(await press("ArrowDown"), "bufferize");
  assert.ok(await page.locator(".row.step").count() > 0);
  await page.click('.row[aria-expanded="true"] .twisty');
  assert.equal(await page.locator(".row.step").count(), 0);
});

test("any text is found, in a folded line and in the output", async t => {
  const page = await open(t, `${gelu.url}#1`);
  await page.fill("#find", "dense<5.0");
  await page.goto(`${gelu.url}#step=1&find=dense<5.0`);
  assert.match(await text(page, ".after .line.found"), /%half = arith.constant/);
  await page.fill("#find", "divf");
  await page.click("#found button");
  await page.fill("#find", "mulf");
  assert.deepEqual((await text(page, "#output mark")).match(/arith\.\w+/g), ["arith.mulf", "arith.mulf"]);
});

test("at 1280x720 no changed line or node of GELU is cut off", async t => {
  const page = await open(t, gelu.url);
  for (; await text(page, "#name") !== "output"; await page.click("#next")) {
    const cutOff = await page.locator(".line.removed, .line.added, .node").evaluateAll(nodes => nodes.filter(node => {
      const box = node.getBoundingClientRect(), pane = node.closest(".canvas, #diff").getBoundingClientRect();
      return box.left < pane.left - 1 || box.right > pane.right + 1 || box.top < pane.top - 1 || box.bottom > Math.min(pane.bottom, 720) + 1;
    }).map(node => node.textContent));
    assert.deepEqual(cutOff, [], await text(page, "#counter"));
  }
});

test("a lowering is grouped by pass, and functions get their usual form back", async t => {
  const page = await open(t, record("tests/Trace/layer.mlir", kFuse, "--bufferize", "--convert-linalg-to-loops").url);
  assert.match(await text(page, ".row.pass .name"), /^linalg-fuse-elementwise-ops\n(.*\n)*convert-linalg-to-loops$/);
  await page.click(".row.pass >> nth=-1");
  await screenshot(page, "trace-pass");
  assert.match(await text(page, ".line.removed"), /linalg.matmul/);
  assert.match(await text(page, ".line.added"), /scf.for/);
  assert.doesNotMatch((await irOfEachStep(page)).at(-1), /"func.func"/);
});

test("a link and a reload show the same, and Back returns to the last view", async t => {
  const page = await open(t, layer.url), shown = each => text(each, "#diff, .row, #name");
  await page.selectOption("#pattern", "FuseElementwiseOps");
  const first = await shown(page);
  await page.click("#next");
  const second = await shown(page);
  assert.notEqual(second, first);
  assert.equal(await shown(await open(t, page.url())), second);
  await page.reload();
  assert.equal(await shown(page), second);
  await page.goBack();
  await page.waitForSelector("#counter:text-matches('^1 /')");
  assert.equal(await shown(page), first);
});

test("a fold opens from the keyboard, and each alias in it is defined", async t => {
  const page = await open(t, `${layer.url}#1`);
  while (await page.locator(".fold").count()) await page.locator(".fold").first().press("Enter");
  const used = new Set((await text(page, ".line .map")).split("\n"));
  assert.deepEqual(used, new Set((await text(page, ".aliases .literal")).split("\n")));
});

test("a change is in view, or a sign says that there is more", async t => {
  for (const {url} of [gelu, wide]) {
    const page = await open(t, url);
    for (await page.click("#next"); await text(page, "#name") !== "output"; await page.click("#next")) {
      const [pane, last] = await Promise.all(["#diff", ".line:is(.removed, .added) >> nth=-1"].map(
          selector => page.locator(selector).boundingBox()));
      if (last.y + last.height > pane.y + pane.height + 1) assert.ok(await page.isVisible("#more"));
    }
  }
});

test("keys do what the focused control usually does", async t => {
  const page = await open(t, `${wide.url}#step=1&lines=all`), step = async () => parseInt(await text(page, "#counter"));
  for (const key of ["ArrowDown", "PageDown", "Space"]) {
    await page.locator("#diff").evaluate(pane => pane.scrollTo(0, 0));
    await page.press("#diff", key);
    await page.waitForFunction(() => document.getElementById("diff").scrollTop > 0);
    assert.equal(await step(), 1);
  }
  await page.press("#previous", "Space");
  assert.equal(await step(), 0);
  await page.locator("#pattern").pressSequentially("Fu");
  assert.equal(await page.inputValue("#pattern"), "FuseElementwiseOps");
  assert.equal(await page.evaluate(() => document.activeElement.id), "pattern");
  await page.locator("#find").pressSequentially("linalg.generic");
  assert.equal(await page.inputValue("#find"), "linalg.generic");
});

test("a large graph has readable labels, and zooms", async t => {
  const page = await open(t, wide.url);
  await page.selectOption("#pattern", "FuseElementwiseOps");
  assert.ok(await page.locator("#after .node").count() >= 20);
  await screenshot(page, "trace-wide");
  const least = () => page.locator("#after svg text").evaluateAll(
      labels => Math.min(...labels.map(label => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a)));
  const size = await least();
  assert.ok(size >= 11, `${size}`);
  await page.click("#zoom-in");
  assert.ok(await least() > size * 1.2);
});

test("a phone gets one column and touch controls", async t => {
  const page = await open(t, layer.url, kPhone);
  await page.tap("#next");
  await screenshot(page, "trace-phone");
  for (const pane of ["#diff", "#before", "#after", "#list"]) {
    assert.ok((await page.locator(pane).boundingBox()).width > 340, pane);
  }
  assert.ok((await page.locator("#next").boundingBox()).height >= 44);
  assert.equal(await overflowsSideways(page), false);
  await page.fill("#find", "%sum");
  await screenshot(page, "trace-phone-search");
  for (const part of ["#find", "#found", "#name"]) {
    const {y, height} = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height < 400, `${part} is above the keyboard`);
  }
});

test("a bad step number is reported, and the help is there without the list", async t => {
  const page = await open(t, `${layer.url}#999`);
  await screenshot(page, "trace-input");
  assert.match(await text(page, "#notice"), /no step 999/);
  await page.click("#show-list");
  assert.equal(await page.isVisible("#list"), false);
  await page.click("#show-help");
  assert.ok(await page.isVisible("#help"));
});

test("text from the input stays text", async t => {
  const hostile = record("tests/Trace/hostile.mlir", "--canonicalize", "--cse");
  const page = await open(t, `${hostile.url}#step=1&find=<img src=x>`);
  assert.match(await text(page, ".line.removed"), /<\/script><script>window.injected=1<\/script>/);
  await page.goto(`${hostile.url}#output`);
  await page.waitForSelector("#output");
  assert.equal(await text(page, "#output"), hostile.output);
  assert.equal(await page.evaluate(() => window.injected ?? document.images.length), 0);
});
