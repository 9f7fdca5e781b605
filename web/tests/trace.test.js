// The page that --trace writes, used as a reader would.
import assert from "node:assert/strict";
import {mkdtempSync, readFileSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {after, test} from "node:test";
import {pathToFileURL} from "node:url";
import {findFaintText, inProject, kFuse, kPhone, minirOpt, open, overflowsSideways, screenshot} from "./browser.js";

const scratch = mkdtempSync(join(tmpdir(), "minir-trace-"));
after(() => rmSync(scratch, {recursive: true}));

function record(file, ...flags) {
  const page = join(mkdtempSync(join(scratch, "page-")), "trace.html");
  const input = file.endsWith(".mlir") ? readFileSync(inProject(file), "utf8") : file;
  const {stdout, status} = minirOpt([`--trace=${page}`, ...flags], input);
  return {url: pathToFileURL(page).href, input, output: stdout, status, lineOf: text => input.split(text)[0].split("\n").length};
}

const layer = record("tests/Trace/layer.mlir", kFuse), gelu = record("examples/gelu.mlir", kFuse);
const text = (page, selector) => page.locator(selector).allTextContents().then(texts => texts.join("\n"));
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

test("each pattern of the manual's page on fusion has a sentence", async t => {
  const page = await open(t, layer.url);
  const names = [...readFileSync(inProject("docs/fusion.md"), "utf8").matchAll(/^### (\w+)$/gm)].map(match => match[1]);
  assert.ok(names.length >= 10);
  for (const name of names) assert.ok(await page.evaluate(`purposeOf("${name}")`), name);
});

test("a line, a value and a click all find the steps that fused an op away", async t => {
  const page = await open(t, gelu.url);
  const line = gelu.lineOf("%biases = "), fusions = async () => (await text(page, ".row.step")).match(/Fuse/g)?.length;
  await page.fill("#find", `line ${line}`);
  const steps = await text(page, ".row.step");
  assert.ok(await fusions() >= 2, steps);
  assert.match(await text(page, "#found"), /It ends as %\w+ linalg.generic\.$/);
  await page.fill("#find", "%biases");
  assert.equal(await text(page, ".row.step"), steps);
  await page.goto(`${gelu.url}#0`);
  await page.click(`#diff .after .line-number:text-is("${line}")`);
  assert.equal(await text(page, ".row.step"), steps);
  await page.fill("#find", "math.nothing");
  assert.equal(await text(page, "#found"), "0 steps for math.nothing.");
});

test("the output is what minir-opt prints, and can be saved", async t => {
  const page = await open(t, gelu.url);
  await page.keyboard.press("End");
  assert.equal(await text(page, "#output"), gelu.output);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(readFileSync(await download.path(), "utf8"), gelu.output);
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

test("the trace of a failing pass says so", async t => {
  const failing = record(`func.func @f(%x: tensor<4xf32>) { "t.unknown"(%x) : (tensor<4xf32>) -> () return }`,
                         "--allow-unregistered-dialect", "--bufferize");
  assert.equal(failing.status, 1);
  const page = await open(t, `${failing.url}#output`);
  assert.equal(await text(page, "#name"), "IR after the failure of bufferize");
  assert.match(await text(page, "#output"), /t.unknown/);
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
