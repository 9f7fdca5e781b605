// Answers each request of runner.js, off the page's thread.
// @ts-expect-error The build supplies this module.
import createMinir from "minir.mjs";
import {compute} from "./tools.js";

const compiled = fetch("minir.wasm").then(response => response.arrayBuffer()).then(WebAssembly.compile);

/** @param {object} settings */
async function instantiate(settings) {
  const module = await compiled;
  /** @type {(imports: WebAssembly.Imports, deliver: (instance: WebAssembly.Instance) => void) => void} */
  const instantiateWasm = (imports, deliver) => deliver(new WebAssembly.Instance(module, imports));
  return createMinir({...settings, instantiateWasm});
}

self.onmessage = ({data: {work, view}}) => compute(instantiate, work, view).then(
    outcome => self.postMessage(outcome), error => self.reportError(error));
