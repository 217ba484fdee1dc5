/** Changes the sample rate of a stream that comes in pieces. Its input must be filtered already. */

export class Resampler {
  /** Where the next output falls, in input samples from the last piece's last. */
  #at = 1;
  #last = 0;

  /**
   * @param {Float32Array} samples
   * @param {number} from
   * @param {number} to
   */
  convert(samples, from, to) {
    const step = from / to;
    const count = Math.max(0, Math.ceil((samples.length - this.#at) / step));
    const converted = new Float32Array(count).map((_, index) => {
      const at = this.#at + index * step;
      const next = Math.min(Math.floor(at), samples.length - 1);
      const before = next ? samples[next - 1] : this.#last;
      return before + (samples[next] - before) * (at - next);
    });
    this.#at = Math.max(0, this.#at + count * step - samples.length);
    this.#last = samples.at(-1) ?? this.#last;
    return converted;
  }
}
