/** A call through the table's server: Opus packets over a socket of their own. */

const RATE = 48000;
// Twice WebRTC's usual length, which halves the server's work.
const PACKET_MICROSECONDS = 40000;
const BITS_A_SECOND = 24000;
// Seconds of sound in hand: at the start, before pauses are skipped, and before anything is.
const CUSHION = 0.12;
const AMPLE = 0.2;
const TOO_LATE = 0.6;
const QUIET = 0.01;
// About a second of speech. On a choked line, newer speech is dropped instead of queued.
const UNSENT_BYTES = 4000;
// The same for a device that cannot keep up, in pieces waiting for a codec.
const BACKLOG = 25;
const RETRY_MS = 1000;
const DEAF_MS = 8000;

export function canRelay() {
  return "AudioEncoder" in globalThis && "AudioDecoder" in globalThis;
}

/** Turns packets into a stream, evening out their arrival. */
class Player {
  #audio = new AudioContext({ sampleRate: RATE });
  #output = new MediaStreamAudioDestinationNode(this.#audio);
  #decoder = this.#newDecoder();
  /** The sample at which the next packet starts. */
  #next = 0;

  get stream() {
    return this.#output.stream;
  }

  /** @param {ArrayBuffer} data */
  play(data) {
    if (this.#audio.state === "suspended") this.#audio.resume();
    // A packet that is not Opus closes its decoder.
    if (this.#decoder.state === "closed") this.#decoder = this.#newDecoder();
    if (this.#decoder.decodeQueueSize > BACKLOG) return;
    this.#decoder.decode(new EncodedAudioChunk({ type: "key", timestamp: 0, data }));
  }

  close() {
    if (this.#decoder.state !== "closed") this.#decoder.close();
    this.#audio.close();
  }

  #newDecoder() {
    const decoder = new AudioDecoder({ output: (sound) => this.#queue(sound), error: () => {} });
    decoder.configure({ codec: "opus", sampleRate: RATE, numberOfChannels: 1 });
    return decoder;
  }

  /** @param {AudioData} sound */
  #queue(sound) {
    const buffer = new AudioBuffer({ length: sound.numberOfFrames, sampleRate: RATE });
    const samples = buffer.getChannelData(0);
    sound.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
    sound.close();
    const now = this.#audio.currentTime;
    const inHand = this.#next / RATE - now;
    if (inHand > TOO_LATE || (inHand > AMPLE && samples.every((x) => Math.abs(x) < QUIET))) return;
    if (inHand <= 0) this.#next = Math.round((now + CUSHION) * RATE);
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    source.connect(this.#output);
    source.start(this.#next / RATE);
    this.#next += buffer.length;
  }
}

export class Relay {
  #player = new Player();
  #encoder;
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
    this.#address = `${location.origin.replace("http", "ws")}/t/${table}/voice`;
    this.#socket = this.#connect();
    this.#encoder = new AudioEncoder({ output: (packet) => this.#send(packet), error: () => {} });
    const { sampleRate } = microphone.audio;
    const shape = { sampleRate, numberOfChannels: 1 };
    const opus = { frameDuration: PACKET_MICROSECONDS };
    this.#encoder.configure({ ...shape, codec: "opus", bitrate: BITS_A_SECOND, opus });
    let frames = 0;
    this.#stopTapping = microphone.tap((data) => {
      if (this.#encoder.state !== "configured" || this.#encoder.encodeQueueSize > BACKLOG) return;
      const timestamp = Math.round((frames / sampleRate) * 1e6);
      const numberOfFrames = data.length;
      frames += numberOfFrames;
      const sound = new AudioData({ ...shape, format: "f32", numberOfFrames, timestamp, data });
      this.#encoder.encode(sound);
      sound.close();
    });
  }

  /** What arrives from the other player. */
  get heard() {
    return this.#player.stream;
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
    if (this.#encoder.state !== "closed") this.#encoder.close();
    this.#player.close();
  }

  #connect() {
    const socket = new WebSocket(this.#address);
    this.#heardAt = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      this.#packets += 1;
      this.#heardAt = performance.now();
      this.#player.play(data);
    };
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

  /** @param {EncodedAudioChunk} packet */
  #send(packet) {
    const socket = this.#socket;
    if (socket.readyState !== WebSocket.OPEN || socket.bufferedAmount > UNSENT_BYTES) return;
    const bytes = new Uint8Array(packet.byteLength);
    packet.copyTo(bytes);
    socket.send(bytes);
  }
}
