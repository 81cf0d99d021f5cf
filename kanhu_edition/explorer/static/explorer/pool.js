// Pythons that the panels share. There is one, until a long search would keep another panel waiting.

import { Engine, Stopped } from "./engine.js";

/** A question waits this long for a busy Python before another is started. */
const PATIENCE_MS = 1000;

/** Sends `change` whenever `starting` moves, or a question is taken up. */
export class Pool extends EventTarget {
  #files;
  /** Each live engine, with the job that it is doing. */
  #engines = new Map();
  #queue = [];

  constructor(files) {
    super();
    this.#files = files;
  }

  /** Whether Python has been started, so that asking needs no further consent. */
  get started() {
    return this.#engines.size > 0;
  }

  /** The engine that is on its way, if one is. */
  get starting() {
    return [...this.#engines.keys()].find((engine) => engine.state !== "ready");
  }

  /** A job. Its `answer` is a promise, and it has an `engine` once it is under way. */
  ask(request, onInterim) {
    const job = { request, onInterim, overdue: false };
    job.answer = new Promise((resolve, reject) => Object.assign(job, { resolve, reject }));
    this.#queue.push(job);
    this.#serve();
    return job;
  }

  /** End a job now, and the start of a Python that nothing else is waiting for. */
  stop(job) {
    job.engine?.stop();
    this.#unqueue(job);
    if (!this.#queue.length) this.starting?.stop();
  }

  /** Nobody wants this answer. A new Python costs seconds, so a short job is left to end. */
  abandon(job) {
    this.#unqueue(job);
    setTimeout(() => job.engine?.stop(), 2 * PATIENCE_MS);
  }

  #unqueue(job) {
    this.#queue = this.#queue.filter((each) => each !== job);
    job.reject(new Stopped());
  }

  #serve() {
    for (const [engine, job] of this.#engines) {
      if (!job && engine.state === "ready" && this.#queue.length) this.#run(engine, this.#queue.shift());
    }
    const [next] = this.#queue;
    if (next && !this.starting) {
      if (next.overdue || !this.started) this.#start();
      else setTimeout(() => this.#loseHope(next), PATIENCE_MS);
    }
    this.dispatchEvent(new Event("change"));
  }

  #loseHope(job) {
    job.overdue = true;
    if (this.#queue.includes(job)) this.#serve();
  }

  async #start() {
    const engine = new Engine(this.#files);
    this.#engines.set(engine, undefined);
    engine.addEventListener("change", () => {
      if (engine.state === "off") this.#engines.delete(engine);
      this.dispatchEvent(new Event("change"));
    });
    try {
      await engine.start();
    } catch (error) {
      if (!(error instanceof Stopped)) for (const job of this.#queue.splice(0)) job.reject(error);
    }
    this.#serve();
  }

  async #run(engine, job) {
    job.engine = engine;
    this.#engines.set(engine, job);
    await engine.ask(job.request, job.onInterim).then(job.resolve, job.reject);
    job.engine = undefined;
    if (this.#engines.has(engine)) this.#engines.set(engine, undefined);
    this.#serve();
  }
}
