/** Runs on the audio thread, and posts the microphone's samples to the page. */

// TypeScript's library for pages does not know a worklet's globals.
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);

// Eight of the audio thread's blocks, or about 20 ms.
const BATCH = 1024;

class Tap extends AudioWorkletProcessor {
  #batch = new Float32Array(BATCH);
  #filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[block]]) {
    if (!block) return true;
    this.#batch.set(block, this.#filled);
    this.#filled = (this.#filled + block.length) % BATCH;
    if (this.#filled === 0) this.port.postMessage(this.#batch);
    return true;
  }
}

registerProcessor("tap", Tap);

export {};
