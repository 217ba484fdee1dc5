/** Opus, through WebCodecs. Safari has it from 26, and Firefox for Android has none. */

const BITS_A_SECOND = 24000;
/** On a device that cannot keep up, so many pieces may wait for a codec. */
const BACKLOG = 25;

export function hasOpus() {
  return "AudioEncoder" in globalThis && "AudioDecoder" in globalThis;
}

export class Opus {
  /** Either half has given up, as one does on a codec that it lacks. */
  failed = false;
  #encoder;
  #decoder;
  #shape;
  #frames = 0;

  /**
   * @param {number} sampleRate
   * @param {number} seconds Of one packet.
   * @param {(packet: Uint8Array) => void} onPacket
   * @param {(samples: Float32Array, sampleRate: number) => void} onSound
   */
  constructor(sampleRate, seconds, onPacket, onSound) {
    const error = () => {
      this.failed = true;
    };
    this.#shape = { sampleRate, numberOfChannels: 1 };
    this.#encoder = new AudioEncoder({
      error,
      output(chunk) {
        const packet = new Uint8Array(chunk.byteLength);
        chunk.copyTo(packet);
        onPacket(packet);
      },
    });
    this.#decoder = new AudioDecoder({
      error,
      output(sound) {
        const samples = new Float32Array(sound.numberOfFrames);
        sound.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
        onSound(samples, sound.sampleRate);
        sound.close();
      },
    });
    const opus = { frameDuration: Math.round(seconds * 1e6) };
    this.#encoder.configure({ ...this.#shape, codec: "opus", bitrate: BITS_A_SECOND, opus });
    this.#decoder.configure({ ...this.#shape, codec: "opus" });
  }

  /** @param {Float32Array<ArrayBuffer>} data */
  encode(data) {
    if (this.#encoder.state !== "configured" || this.#encoder.encodeQueueSize > BACKLOG) return;
    const timestamp = Math.round((this.#frames / this.#shape.sampleRate) * 1e6);
    const numberOfFrames = data.length;
    this.#frames += numberOfFrames;
    const sound = new AudioData({ ...this.#shape, format: "f32", numberOfFrames, timestamp, data });
    this.#encoder.encode(sound);
    sound.close();
  }

  /** @param {Uint8Array} data */
  decode(data) {
    if (this.#decoder.state !== "configured" || this.#decoder.decodeQueueSize > BACKLOG) return;
    this.#decoder.decode(new EncodedAudioChunk({ type: "key", timestamp: 0, data }));
  }

  close() {
    for (const codec of [this.#encoder, this.#decoder]) if (codec.state !== "closed") codec.close();
  }
}
