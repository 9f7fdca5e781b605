// The page's side of the worker: one request at a time, which a newer one or the user can stop.

/** @import {Outcome, Work} from "./tools.js" */

export class Runner {
  /** @type {Worker | undefined} */
  worker;
  /** @type {((outcome: Outcome | undefined) => void) | undefined} Set while a request is under way. */
  answer;

  /**
   * @param {Work} work @param {string} view
   * @returns {Promise<Outcome | undefined>} Undefined if it was stopped.
   */
  run(work, view) {
    this.stop();
    this.worker ??= this.startWorker();
    this.worker.postMessage({work, view});
    return new Promise(resolve => {
      this.answer = resolve;
    });
  }

  /** @param {Outcome} [outcome] What the request that is under way is to give. */
  stop(outcome) {
    if (!this.answer) return;
    this.worker.terminate();
    this.worker = undefined;
    this.finish(outcome);
  }

  /** @param {Outcome | undefined} outcome */
  finish(outcome) {
    this.answer?.(outcome);
    this.answer = undefined;
  }

  startWorker() {
    const worker = new Worker("worker.js", {type: "module"});
    worker.onmessage = event => this.finish(event.data);
    worker.onerror = event => {
      event.preventDefault();
      this.stop({succeeded: false, output: "", remarks: "", messages: `fatal error: ${event.message ?? "minir did not load"}\n`});
    };
    return worker;
  }
}
