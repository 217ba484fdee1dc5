/** One try at a WebRTC connection to the other player. */

/**
 * All that one end has offered so far. It is sent whole each time, so any one may be lost.
 * @typedef {object} Handshake
 * @property {number} to The other window's `joined`.
 * @property {number} attempt
 * @property {string} sdp
 * @property {string[]} candidates
 */

/** The most that the server takes. Those that pass routers are found last, and are kept. */
const CANDIDATES = 32;

export class Link {
  /** What arrives from the other player. */
  heard = new MediaStream();
  #connection;
  #onChange;
  #sdp = "";
  /** @type {string[]} */
  #candidates = [];
  /** @type {Set<string>} */
  #tried = new Set();
  #steps = Promise.resolve();
  #packets = 0;

  /**
   * @param {RTCConfiguration} configuration
   * @param {MediaStream} microphone
   * @param {() => void} onChange There is more to send, or the state has changed.
   */
  constructor(configuration, microphone, onChange) {
    const connection = new RTCPeerConnection(configuration);
    this.#connection = connection;
    this.#onChange = onChange;
    for (const track of microphone.getAudioTracks()) connection.addTrack(track, microphone);
    connection.ontrack = ({ track }) => {
      if (track.kind === "audio") this.heard = new MediaStream([track]);
    };
    connection.onicecandidate = ({ candidate }) => {
      if (!candidate?.candidate) return;
      this.#candidates.push(candidate.candidate);
      onChange();
    };
    connection.onconnectionstatechange = onChange;
  }

  get connected() {
    return this.#connection.connectionState === "connected";
  }

  get offered() {
    return this.#sdp ? { sdp: this.#sdp, candidates: this.#candidates.slice(-CANDIDATES) } : null;
  }

  offer() {
    this.#next(() => this.#describe());
  }

  /** @param {Handshake} handshake The other end's. A repeat changes nothing. */
  accept({ sdp, candidates }) {
    const connection = this.#connection;
    this.#next(async () => {
      if (!connection.remoteDescription) {
        await connection.setRemoteDescription({ type: this.#sdp ? "answer" : "offer", sdp });
        if (!this.#sdp) await this.#describe();
      }
      for (const candidate of candidates.filter((one) => !this.#tried.has(one))) {
        this.#tried.add(candidate);
        // Browsers differ in the candidates that they understand, and one good one is enough.
        connection.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
      }
    });
  }

  /**
   * How sound has arrived since the last asking, if any has. A connection can say that it is
   * connected and still carry nothing.
   * @returns {Promise<"direct" | "turn" | null>}
   */
  async arrival() {
    if (!this.connected) return null;
    /** @type {Map<string, any>} */
    const reports = new Map();
    (await this.#connection.getStats()).forEach((report) => {
      reports.set(report.id, report);
    });
    const all = [...reports.values()];
    const before = this.#packets;
    this.#packets = all.find(({ type }) => type === "inbound-rtp")?.packetsReceived ?? 0;
    if (this.#packets <= before) return null;
    // Firefox marks the pair itself.
    const chosen = all.find(({ type }) => type === "transport")?.selectedCandidatePairId;
    const pair = reports.get(chosen) ?? all.find(({ selected }) => selected);
    const ends = [pair?.localCandidateId, pair?.remoteCandidateId];
    return ends.some((id) => reports.get(id)?.candidateType === "relay") ? "turn" : "direct";
  }

  close() {
    this.#connection.close();
  }

  async #describe() {
    await this.#connection.setLocalDescription();
    this.#sdp = this.#connection.localDescription?.sdp ?? "";
    this.#onChange();
  }

  /** @param {() => Promise<void>} step If it fails, the call goes through the server. */
  #next(step) {
    this.#steps = this.#steps.then(step).catch(() => this.close());
  }
}
