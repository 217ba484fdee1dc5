/** A call through the table's server, over a socket of its own. */

import { Adpcm } from "./adpcm.js";
import { hasOpus, Opus } from "./opus.js";
import { Player } from "./player.js";
import { Resampler } from "./resampler.js";

/** Both codecs carry speech at this rate, whatever the two devices' own. */
const RATE = 16000;
// Twice WebRTC's usual length, which halves the server's work.
const PACKET_SECONDS = 0.04;
const PACKET_SAMPLES = RATE * PACKET_SECONDS;
/** A packet's first byte. */
const CODECS = { opus: 1, adpcm: 2 };
// About a second of speech. On a choked line, newer speech is dropped instead of queued.
const UNSENT_BYTES = 8000;
const RETRY_MS = 1000;
const DEAF_MS = 8000;

export class Relay {
  /** Whether the other end can play Opus, as its signals say. */
  otherHasOpus = false;
  #adpcm = { encoder: new Adpcm(), decoder: new Adpcm() };
  #resampler = new Resampler();
  /** @type {number[]} */
  #unsent = [];
  #opus;
  #player;
  #address;
  #stopTapping;
  #socket;
  #retry = 0;
  #packets = 0;
  #heardAt = 0;

  /**
   * @param {string} table
   * @param {import("./microphone.js").Microphone} microphone
   */
  constructor(table, microphone) {
    const { audio } = microphone;
    const player = new Player(audio);
    this.#player = player;
    this.#address = `${location.origin.replace("http", "ws")}/t/${table}/voice`;
    this.#socket = this.#connect();
    const onPacket = (/** @type {Uint8Array} */ packet) => this.#send(CODECS.opus, packet);
    this.#opus = hasOpus()
      ? new Opus(RATE, PACKET_SECONDS, onPacket, player.play.bind(player))
      : null;
    this.#stopTapping = microphone.tap((samples) => {
      this.#unsent.push(...this.#resampler.convert(samples, audio.sampleRate, RATE));
      while (this.#unsent.length >= PACKET_SAMPLES) {
        this.#encode(Float32Array.from(this.#unsent.splice(0, PACKET_SAMPLES)));
      }
    });
  }

  /** What arrives from the other player. */
  get heard() {
    return this.#player.stream;
  }

  get hasOpus() {
    return this.#opus?.failed === false;
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Whether sound has arrived since the last asking. A muted player still sends silence. */
  arrival() {
    const arrived = this.#packets > 0;
    this.#packets = 0;
    // A phone that changes networks is left with a socket that is open and dead.
    if (performance.now() - this.#heardAt > DEAF_MS) this.#reconnect();
    return arrived;
  }

  close() {
    this.#hangUp();
    this.#stopTapping();
    this.#opus?.close();
    this.#player.close();
  }

  /** @param {Float32Array<ArrayBuffer>} samples */
  #encode(samples) {
    if (this.hasOpus && this.otherHasOpus) this.#opus?.encode(samples);
    else this.#send(CODECS.adpcm, this.#adpcm.encoder.encode(samples));
  }

  /** @param {Uint8Array} message */
  #receive(message) {
    const [codec, packet] = [message[0], message.subarray(1)];
    if (codec === CODECS.adpcm) this.#player.play(this.#adpcm.decoder.decode(packet), RATE);
    else if (codec === CODECS.opus && this.hasOpus) this.#opus?.decode(packet);
    else return;
    this.#packets += 1;
    this.#heardAt = performance.now();
  }

  #connect() {
    const socket = new WebSocket(this.#address);
    this.#heardAt = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    socket.onclose = () => {
      this.#retry = setTimeout(() => this.#reconnect(), RETRY_MS);
    };
    return socket;
  }

  #reconnect() {
    this.#hangUp();
    this.#socket = this.#connect();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
  }

  /**
   * @param {number} codec
   * @param {Uint8Array} packet
   */
  #send(codec, packet) {
    if (!this.isOpen || this.#socket.bufferedAmount > UNSENT_BYTES) return;
    this.#socket.send(Uint8Array.of(codec, ...packet));
  }
}
