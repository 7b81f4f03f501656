// One engine: a Web Worker that runs engine-worker.js, and answers one question at a time.

/**
 * @typedef {{ name: string, body: Uint8Array, flags: Record<string, string> }} Message
 * @typedef {{ status: number, type: string, content: Uint8Array<ArrayBuffer> }} Reply
 *
 * @typedef {object} Listener
 * @property {(bytes: number) => void} loading
 * @property {() => void} ready
 * @property {(reply: Reply) => void} replied
 * @property {(cause: string) => void} died
 */

export class Engine {
  isReady = false;
  #hasEnded = false;
  #worker;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const name = `kakuro-sat engine ${Math.random()}`;
    this.#worker = new Worker(new URL("engine-worker.js", import.meta.url), {
      type: "module",
      name,
    });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#die(event.message ?? "its files could not be fetched");
    };
    this.#worker.onmessage = ({ data }) => {
      if (this.#hasEnded) return;
      if (data.locked) navigator.locks.request(name, () => this.#die("the browser ended it"));
      else if (data.loaded) listener.loading(data.loaded);
      else if (data.failed) this.#die(data.failed);
      else if (data.ready) this.#becomeReady();
      else listener.replied(data);
    };
  }

  #becomeReady() {
    this.isReady = true;
    this.#listener.ready();
  }

  /** @param {string} cause */
  #die(cause) {
    if (this.#hasEnded) return;
    this.end();
    this.#listener.died(cause);
  }

  /** @param {Message} message */
  ask(message) {
    this.#worker.postMessage(message);
  }

  /** This is the only way to stop a question that has begun. */
  end() {
    this.#hasEnded = true;
    this.#worker.terminate();
  }
}
