/** Turns pieces of sound into a stream, evening out their arrival. */

import { lowPass } from "./microphone.js";
import { Resampler } from "./resampler.js";

// Seconds of sound in hand: at the start, before pauses are skipped, and before anything is.
const CUSHION = 0.12;
const AMPLE = 0.2;
const TOO_LATE = 0.6;
const QUIET = 0.01;

export class Player {
  #audio;
  #filter;
  #output;
  #resampler = new Resampler();
  /** The sample at which the next piece starts. */
  #next = 0;

  /** @param {AudioContext} audio The microphone's, since an iPhone starts no other without a tap. */
  constructor(audio) {
    this.#audio = audio;
    this.#output = new MediaStreamAudioDestinationNode(audio);
    this.#filter = lowPass(audio);
    this.#filter.connect(this.#output);
  }

  get stream() {
    return this.#output.stream;
  }

  /**
   * @param {Float32Array} sound
   * @param {number} itsRate
   */
  play(sound, itsRate) {
    const { currentTime, sampleRate } = this.#audio;
    const inHand = this.#next / sampleRate - currentTime;
    if (inHand > TOO_LATE || (inHand > AMPLE && sound.every((x) => Math.abs(x) < QUIET))) return;
    // Left to the browser, each piece would be resampled alone, and would click.
    const samples = this.#resampler.convert(sound, itsRate, sampleRate);
    if (!samples.length) return;
    if (inHand <= 0) this.#next = Math.round((currentTime + CUSHION) * sampleRate);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    source.connect(this.#filter);
    source.start(this.#next / sampleRate);
    this.#next += buffer.length;
  }

  close() {
    this.#filter.disconnect();
  }
}
