// One Python in one worker. It starts when it is first asked something, and can be stopped.

/** A start that has made no progress for this long is given up. */
const STALL_SECONDS = 90;

/** What a question is rejected with when the reader stops the engine. */
export class Stopped extends Error {}

/** Sends `change` whenever `state` (off, loading, starting, ready) or `progress` moves. */
export class Engine extends EventTarget {
  state = "off";
  progress = 0;
  #files;
  #worker;
  #started;
  #waiting = new Map();
  #lastId = 0;
  #stall;
  #onInterim;

  /** `files` is a function that gives what the worker needs, and reports its progress. */
  constructor(files) {
    super();
    this.#files = files;
  }

  start() {
    return (this.#started ??= this.#start());
  }

  /** `onInterim` is given what a slow view says before its answer. */
  async ask(request, onInterim) {
    this.#onInterim = onInterim;
    if (this.state !== "ready") await this.start();
    return this.#send({ request: JSON.stringify(request) });
  }

  /** End whatever is running. The next question starts a new Python. */
  stop(reason = new Stopped()) {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
    }
    this.#worker = this.#started = undefined;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#become("off");
  }

  async #start() {
    this.#become("loading");
    const files = await this.#wait((id) =>
      this.#files((share) => this.#waiting.has(id) && this.#become("loading", share)).then(
        (found) => this.#settle(id, found),
        (error) => this.#waiting.has(id) && this.stop(error),
      ),
    );
    this.#become("starting");
    this.#worker = new Worker(files.worker, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.stop(new Error(`worker.js: ${event.message ?? "cannot be run"}`));
    await this.#send({ files });
    this.#become("ready");
  }

  /** Begin something that `stop` can cut short. */
  #wait(begin) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      begin(id);
    });
  }

  #settle(id, value) {
    this.#waiting.get(id)?.resolve(value);
    this.#waiting.delete(id);
  }

  #send(message) {
    return this.#wait((id) => this.#worker.postMessage({ id, ...message }));
  }

  #receive({ id, answer, interim, broken }) {
    if (broken) this.stop(new Error(broken));
    else if (interim) this.#onInterim(JSON.parse(interim));
    else this.#settle(id, JSON.parse(answer));
  }

  #become(state, progress = 0) {
    Object.assign(this, { state, progress });
    clearTimeout(this.#stall);
    if (state === "loading" || state === "starting") {
      const stalled = new Error(`no progress in ${STALL_SECONDS} s`);
      this.#stall = setTimeout(() => this.stop(stalled), STALL_SECONDS * 1000);
    }
    this.dispatchEvent(new Event("change"));
  }
}
