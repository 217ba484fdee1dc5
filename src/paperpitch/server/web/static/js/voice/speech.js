/** Tells whether somebody is speaking in a stream. */

const LOUD = 0.015;
// The indicator stays lit through the gaps between words.
const HOLD_MS = 350;

export class Speech {
  #analyser;
  #samples;
  /** @type {MediaStreamAudioSourceNode | null} */
  #source = null;
  #audio;
  #loudAt = Number.NEGATIVE_INFINITY;

  /** @param {AudioContext} audio */
  constructor(audio) {
    this.#audio = audio;
    this.#analyser = new AnalyserNode(audio, { fftSize: 4096 });
    this.#samples = new Float32Array(this.#analyser.fftSize);
  }

  /** @param {MediaStream | null} mediaStream */
  follow(mediaStream) {
    this.#source?.disconnect();
    this.#source = mediaStream && new MediaStreamAudioSourceNode(this.#audio, { mediaStream });
    this.#source?.connect(this.#analyser);
  }

  get heard() {
    if (!this.#source) return false;
    this.#analyser.getFloatTimeDomainData(this.#samples);
    const power = this.#samples.reduce((sum, x) => sum + x * x, 0) / this.#samples.length;
    if (Math.sqrt(power) > LOUD) this.#loudAt = performance.now();
    return performance.now() - this.#loudAt < HOLD_MS;
  }
}
