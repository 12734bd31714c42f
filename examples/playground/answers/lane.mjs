// Asks worker.mjs one question at a time, so that the page never waits for the library.

/** @import { Tasks } from "./worker.mjs" */

/**
 * @typedef {object} Job
 * @property {unknown} message
 * @property {(answer: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {boolean} [isStale]
 */

// How long a question that nobody wants any more may run on. Most end sooner than a new worker starts.
const GRACE_MS = 300;

export class Lane {
  /** @type {Worker | null} */ #worker = null;
  /** @type {Job | null} */ #running = null;
  /** @type {Job | null} */ #waiting = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;

  /**
   * A new question drops the last.
   * @template {keyof Tasks} Name
   * @param {Name} task @param {Parameters<Tasks[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Tasks[Name]>>>}
   */
  ask(task, ...args) {
    this.drop();
    return new Promise((resolve, reject) => {
      this.#waiting = { message: { task, args }, resolve, reject };
      this.#startNext();
    });
  }

  /** The last question's promise will never settle, so the code that awaits it goes no further. */
  drop() {
    this.#waiting = null;
    if (!this.#running || this.#running.isStale) return;
    this.#running.isStale = true;
    this.#timer = setTimeout(() => this.#finish({ error: "dropped" }), GRACE_MS);
  }

  #startNext() {
    if (this.#running || !this.#waiting) return;
    [this.#running, this.#waiting] = [this.#waiting, null];
    this.#worker ??= new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#finish(data);
    this.#worker.onerror = () => this.#finish({ error: "The page could not load one of its files." });
    this.#worker.postMessage(this.#running.message);
  }

  /** @param {{ answer?: unknown, error?: string }} reply */
  #finish({ answer, error }) {
    const job = this.#running;
    this.#running = null;
    clearTimeout(this.#timer);
    if (error !== undefined) {
      // It may be busy still, or the library may have trapped.
      this.#worker?.terminate();
      this.#worker = null;
    }
    if (job && !job.isStale) {
      if (error === undefined) job.resolve(answer);
      else job.reject(new Error(error));
    }
    this.#startNext();
  }
}
