// A panel's line of status: the download, the work in hand, the Stop button, and failures.

import { Stopped } from "./engine.js";

export class Status {
  #form;
  #pool;
  #jobs = new Set();
  #ending = "idle";

  constructor(form, pool) {
    this.#form = form;
    this.#pool = pool;
    pool.addEventListener("change", () => this.#show());
    form.querySelector(".stop").addEventListener("click", () => this.#stop());
    this.#show();
  }

  get started() {
    return this.#pool.started;
  }

  /** Python's answer; or nothing if it was stopped, failed or withdrawn. A `lasting` one is never withdrawn. */
  async ask(request, { lasting = false, onInterim } = {}) {
    const hear = (interim) => {
      if (!this.#jobs.has(job)) return;
      job.progress = interim.progress;
      this.#show();
      onInterim?.(interim);
    };
    const job = Object.assign(this.#pool.ask(request, hear), { lasting });
    this.#jobs.add(job);
    this.#ending = "idle";
    this.#show();
    try {
      const answer = await job.answer;
      return this.#jobs.has(job) ? answer : undefined;
    } catch (error) {
      if (this.#jobs.has(job)) this.#giveUp(error);
      return undefined;
    } finally {
      this.#jobs.delete(job);
      this.#show();
    }
  }

  /** Give up the questions in hand, since the fields no longer ask them. */
  withdraw() {
    for (const job of this.#jobs) {
      if (!job.lasting && this.#jobs.delete(job)) this.#pool.abandon(job);
    }
  }

  #stop() {
    for (const job of this.#jobs) this.#pool.stop(job);
    // The button is about to vanish, and would take the keyboard's place with it.
    this.#form.querySelector(".primary").focus({ preventScroll: true });
  }

  #giveUp(error) {
    this.#form.querySelector(".failure").textContent = error.message;
    this.#ending = error instanceof Stopped ? "stopped" : "failed";
  }

  #state() {
    if (!this.#jobs.size) return this.#ending === "idle" && !this.started ? "off" : this.#ending;
    const isQueued = [...this.#jobs].some((job) => !job.engine);
    return (isQueued && this.#pool.starting?.state) || "working";
  }

  #show() {
    const state = this.#state();
    const bar = this.#form.querySelector("progress");
    const progress = state === "loading" ? this.#pool.starting.progress : [...this.#jobs].find((job) => job.progress)?.progress;
    if (progress === undefined) bar.removeAttribute("value");
    else bar.value = progress;
    bar.hidden = progress === undefined && state !== "starting";
    if (this.#form.dataset.state === state) return;
    this.#form.dataset.state = state;
    for (const part of this.#form.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(state);
    }
  }
}
