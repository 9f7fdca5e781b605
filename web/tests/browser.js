// What the tests of both pages share. They need scripts/demo and scripts/playground to have run, and Chromium.
// With BROWSER=firefox they run in Firefox.
import assert from "node:assert/strict";
import {execFileSync, spawnSync} from "node:child_process";
import {mkdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {after, test} from "node:test";
import {fileURLToPath} from "node:url";
import {chromium, firefox} from "playwright-core";

export const inProject = path => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const kDesktop = {viewport: {width: 1280, height: 720}};
export const kPhone = {viewport: {width: 390, height: 844}, isMobile: true, hasTouch: true};
const isFirefox = process.env.BROWSER === "firefox";
export const kFuse = "--linalg-fuse-elementwise-ops";

export function minirOpt(flags, input) {
  const program = process.env.MINIR_OPT ?? inProject("build/bin/minir-opt");
  const run = spawnSync(program, flags, {input, encoding: "utf8", maxBuffer: 1 << 28});
  assert.ifError(run.error);
  return run;
}

const findProgram = name => execFileSync("which", [name], {encoding: "utf8"}).trim();
const browser = isFirefox
    ? await firefox.launch({channel: "moz-firefox", executablePath: process.env.FIREFOX ?? findProgram("firefox-esr")})
    : await chromium.launch({executablePath: process.env.CHROMIUM ?? findProgram("chromium"), args: ["--disable-gpu", "--disable-quic"]});
after(() => browser.close());

/** A test at each size. Firefox cannot act as a phone. */
export function testEachSize(name, body) {
  test(`${name}, on a desktop`, t => body(t, kDesktop));
  if (!isFirefox) test(`${name}, on a phone`, t => body(t, kPhone));
}

/** A page that fails test `t` if its script throws, or if it asks for anything of another site. */
export async function open(t, url, device = kDesktop) {
  const context = await browser.newContext(device), page = await context.newPage(), problems = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", error => problems.push(error.error().stack));
  context.on("request", request => {
    if (new URL(request.url()).origin !== new URL(url).origin) problems.push(`a request for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  return page;
}

/** The name and text of the file that a click on `target` saves. */
export async function save(page, target) {
  const [download] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return {name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8")};
}

/** What a click on `target` puts on the clipboard. */
export async function copy(page, target) {
  await target.click();
  const field = await page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
  await field.press("Control+V");
  const text = await field.inputValue();
  await field.evaluate(node => node.remove());
  return text;
}

/** Into the folder $SCREENSHOTS, if that is set. */
export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  mkdirSync(process.env.SCREENSHOTS, {recursive: true});
  await page.screenshot({path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true});
}

/** The texts whose contrast with their ground is under 4.5:1. */
export const findFaintText = page => page.evaluate(() => {
  const luminance = colour => {
    const [r, g, b] = colour.match(/[\d.]+/g).map(part => part / 255).map(
        part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const groundOf = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour.startsWith("rgba") ? groundOf(node.parentElement) : colour;
  };
  const hasText = node => [...node.childNodes].some(child => child.nodeType === Node.TEXT_NODE && child.data.trim());
  return [...document.body.querySelectorAll("*")].filter(node => hasText(node) && node.checkVisibility()).filter(node => {
    const box = node.closest("g")?.querySelector("rect");
    const colours = box ? [node, box].map(each => getComputedStyle(each).fill) : [getComputedStyle(node).color, groundOf(node)];
    const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
    return (light + 0.05) / (dark + 0.05) < 4.5 || getComputedStyle(node).opacity !== "1";
  }).map(node => node.textContent);
});

export const overflowsSideways = page => page.evaluate(() => document.documentElement.scrollWidth > screen.width);
