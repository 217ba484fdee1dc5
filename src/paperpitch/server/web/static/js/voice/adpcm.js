/**
 * Speech in four bits a sample, for browsers without WebCodecs. It is adaptive differential PCM:
 * each sample is sent as its difference from the last, in steps that grow and shrink with the sound.
 * A packet starts with the coder's state, so a lost one harms no other.
 */

const HEADER_BYTES = 3;
const HIGHEST = 32767;
const SCALES = 88;
/** How the scale changes after a difference of each size. */
const ADAPTATION = [-1, -1, -1, -1, 2, 4, 6, 8];

export class Adpcm {
  #sample = 0;
  #scale = 0;

  /** @param {Float32Array} samples An even number of them. */
  encode(samples) {
    const packet = new Uint8Array(HEADER_BYTES + samples.length / 2);
    new DataView(packet.buffer).setInt16(0, this.#sample);
    packet[2] = this.#scale;
    samples.forEach((sample, index) => {
      const difference = sample * HIGHEST - this.#sample;
      const size = Math.min(7, Math.floor(Math.abs(difference) / this.#step));
      const code = size + (difference < 0 ? 8 : 0);
      packet[HEADER_BYTES + (index >> 1)] |= index % 2 ? code << 4 : code;
      this.#follow(code);
    });
    return packet;
  }

  /** @param {Uint8Array} packet */
  decode(packet) {
    if (packet.length <= HEADER_BYTES) return new Float32Array();
    this.#sample = new DataView(packet.buffer, packet.byteOffset).getInt16(0);
    this.#scale = Math.min(SCALES, packet[2]);
    return new Float32Array(2 * (packet.length - HEADER_BYTES)).map((_, index) => {
      const pair = packet[HEADER_BYTES + (index >> 1)];
      this.#follow(index % 2 ? pair >> 4 : pair & 15);
      return this.#sample / HIGHEST;
    });
  }

  /** Whole numbers, so that both ends agree exactly. */
  get #step() {
    return 2 * Math.round(1.1 ** this.#scale);
  }

  /** @param {number} code */
  #follow(code) {
    const size = code & 7;
    const change = (code & 8 ? -1 : 1) * (size + 0.5) * this.#step;
    this.#sample = Math.max(-HIGHEST, Math.min(HIGHEST, this.#sample + change));
    this.#scale = Math.max(0, Math.min(SCALES, this.#scale + ADAPTATION[size]));
  }
}
