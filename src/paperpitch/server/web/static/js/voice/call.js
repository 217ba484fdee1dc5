/** This window's end of a call: it finds the other player, and keeps the best path that works. */

import { post, reasonOf } from "../api.js";
import { Link } from "./link.js";
import { Relay } from "./relay.js";

/** @import { Handshake } from "./link.js" */
/** @import { Microphone } from "./microphone.js" */

/**
 * @typedef {object} Signal
 * @property {number} joined When, by the server's clock. It names the window.
 * @property {boolean} [left]
 * @property {boolean} [muted]
 * @property {boolean} [stuck] WebRTC brings it no sound, so it asks for the server's relay.
 * @property {boolean} [opus] Its relay can play Opus.
 * @property {Trouble | null} [trouble]
 * @property {Handshake | null} [handshake]
 */
/** @typedef {{issued: number, servers: RTCIceServer[]}} Ticket */
/** @typedef {"blocked" | "paused"} Trouble Why a window can send no sound through the server. */
/** @typedef {"alone" | "connecting" | "direct" | "turn" | "server" | "silent"} Progress */
/** @typedef {Progress | Trouble | `other-${Trouble}`} State */

const CHECK_MS = 1000;
const REPEAT_MS = 3000;
const MOST_UNANSWERED = 3;
const STUCK_MS = 4000;
const SILENT_MS = 10000;
const NEW_ATTEMPT_MS = 30000;

/**
 * @param {string} table
 * @returns {Promise<Ticket>}
 */
export function newTicket(table) {
  return post(`/t/${table}/voice`);
}

/** The paths to one window of the other player's. */
class Paths {
  /** @type {Link | null} */
  link = null;
  /** @type {Relay | null} */
  relay = null;
  /** @type {"direct" | "turn" | null} */
  linkArrival = null;
  relayArrival = false;
  relayOpenAt = 0;
  attempt = 0;
  attemptedAt = Number.NEGATIVE_INFINITY;
  signalledAt = performance.now();
  /** How many of our own signals the server has taken since their last. */
  unanswered = 0;
  linkHeardAt = performance.now();
  heardAt = performance.now();

  /** @param {Signal} signal The latest. */
  constructor(signal) {
    this.signal = signal;
  }

  async check() {
    this.linkArrival = (await this.link?.arrival()) ?? null;
    this.relayArrival = this.relay?.arrival() ?? false;
    if (this.linkArrival) this.linkHeardAt = performance.now();
    if (this.linkArrival || this.relayArrival) this.heardAt = performance.now();
  }

  close() {
    this.link?.close();
    this.relay?.close();
    this.link = null;
    this.relay = null;
  }
}

/**
 * @typedef {object} Place
 * @property {string} table
 * @property {boolean} offers One of the two makes the offers, so that none ever cross.
 * @property {number} goneMs A window that has said nothing for this long has gone.
 * @property {(signal: Signal) => Promise<{ok: boolean}>} send
 */

export class Call {
  /** @type {Paths | null} */
  #other = null;
  #place;
  #linkless;
  #timer;
  #attempts = 0;
  #saidAt = 0;
  #saidCondition = "";
  #sending = false;
  #owed = false;
  #left = false;

  /**
   * @param {Place} place
   * @param {Microphone} microphone
   * @param {Ticket} ticket
   * @param {boolean} hidden Whether to keep this address from the other player.
   */
  constructor(place, microphone, ticket, hidden) {
    this.#place = place;
    this.microphone = microphone;
    this.joined = ticket.issued;
    this.hidden = hidden;
    const hasTurn = ticket.servers.some((server) => server.credential);
    this.#linkless = (hidden && !hasTurn) || !("RTCPeerConnection" in globalThis);
    this.#timer = setInterval(() => this.#check(), CHECK_MS);
    this.#say();
  }

  /** @returns {State} Judged by what has arrived, never by what was agreed. */
  get state() {
    const other = this.#other;
    if (!other) return "alone";
    if (this.#trouble) return this.#trouble;
    if (other.relay && other.signal.trouble) return `other-${other.signal.trouble}`;
    if (other.relay ? other.relayArrival : other.linkArrival) {
      return other.relay ? "server" : (other.linkArrival ?? "direct");
    }
    return since(other.heardAt) > SILENT_MS ? "silent" : "connecting";
  }

  /** The other player's sound, by whichever path is in use. */
  get heard() {
    const stream = (this.#other?.relay ?? this.#other?.link)?.heard;
    return stream?.getAudioTracks().length ? stream : null;
  }

  get otherIsMuted() {
    return Boolean(this.#other?.signal.muted);
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.microphone.muted = muted;
    this.#say();
  }

  /** @param {Signal} signal From the other player. */
  hear(signal) {
    const known = this.#other?.signal.joined ?? 0;
    if (signal.joined < known) return;
    if (signal.left || signal.joined > known) this.#forget();
    if (signal.left) return;
    if (!this.#other) this.#say();
    this.#other ??= new Paths(signal);
    const other = Object.assign(this.#other, {
      signal,
      signalledAt: performance.now(),
      unanswered: 0,
    });
    const { handshake } = signal;
    if (handshake?.to === this.joined && !this.#linkless) {
      if (handshake.attempt === other.attempt) other.link?.accept(handshake);
      else if (handshake.attempt > other.attempt && !this.#place.offers) {
        this.#link(other, handshake.attempt);
      }
    }
    this.#steer(other);
  }

  leave() {
    this.#left = true;
    clearInterval(this.#timer);
    this.#forget();
    this.microphone.close();
    this.#place.send({ joined: this.joined, left: true });
  }

  get #stuck() {
    return this.#other !== null && (this.#linkless || since(this.#other.linkHeardAt) > STUCK_MS);
  }

  /** @returns {Trouble | null} */
  get #trouble() {
    const other = this.#other;
    if (!other?.relay) return null;
    if (this.microphone.audio.state !== "running") return "paused";
    return since(other.relayOpenAt) > STUCK_MS ? "blocked" : null;
  }

  /** What the other end must hear of at once, when it changes. */
  get #condition() {
    return {
      stuck: this.#stuck,
      opus: Boolean(this.#other?.relay?.hasOpus),
      trouble: this.#trouble,
    };
  }

  get #needsRelay() {
    return this.#stuck || Boolean(this.#other?.signal.stuck);
  }

  async #check() {
    const other = this.#other;
    await other?.check();
    if (other && other === this.#other) {
      // A direct call outlives a restart of the server. While the server is up, though, only the
      // other's signals show that they still have their seat, whatever sound their page sends.
      const heard = other.linkArrival || other.relayArrival;
      const isMissed = other.unanswered >= MOST_UNANSWERED || !heard;
      if (since(other.signalledAt) > this.#place.goneMs && isMissed) this.#forget();
      else this.#steer(other);
    }
    if (since(this.#saidAt) > REPEAT_MS) this.#say();
  }

  /** @param {Paths} other */
  #steer(other) {
    if (this.#needsRelay) {
      if (!other.relay || other.relay.isOpen) other.relayOpenAt = performance.now();
      other.relay ??= new Relay(this.#place.table, this.microphone);
      other.relay.otherHasOpus = Boolean(other.signal.opus);
    } else {
      other.relay?.close();
      other.relay = null;
    }
    const due = !other.attempt || (this.#needsRelay && since(other.attemptedAt) > NEW_ATTEMPT_MS);
    if (due && this.#place.offers && !this.#linkless) this.#link(other, ++this.#attempts);
    if (JSON.stringify(this.#condition) !== this.#saidCondition) this.#say();
  }

  /**
   * @param {Paths} other
   * @param {number} attempt
   */
  async #link(other, attempt) {
    other.link?.close();
    Object.assign(other, { link: null, attempt, attemptedAt: performance.now() });
    // TURN's credentials are short-lived, so each attempt has its own.
    const ticket = await newTicket(this.#place.table).catch((error) => void reasonOf(error));
    if (!ticket || other !== this.#other || attempt !== other.attempt) return;
    /** @type {RTCConfiguration} */
    const configuration = {
      iceServers: ticket.servers,
      iceTransportPolicy: this.hidden ? "relay" : "all",
    };
    other.link = new Link(configuration, this.microphone.stream, () => this.#say());
    const { handshake } = other.signal;
    if (this.#place.offers) other.link.offer();
    else if (handshake?.attempt === attempt) other.link.accept(handshake);
  }

  #forget() {
    this.#other?.close();
    this.#other = null;
  }

  /** One signal is in flight at a time, so an outage leaves no queue of stale ones. */
  async #say() {
    this.#owed = true;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#owed && !this.#left) {
      this.#owed = false;
      this.#saidAt = performance.now();
      this.#saidCondition = JSON.stringify(this.#condition);
      const { joined, microphone } = this;
      const handshake = this.#handshake();
      const signal = { joined, muted: microphone.muted, ...this.#condition, handshake };
      const { ok } = await this.#place.send(signal);
      if (ok && this.#other) this.#other.unanswered++;
    }
    this.#sending = false;
  }

  #handshake() {
    const other = this.#other;
    if (!other?.link?.offered || (other.link.connected && !this.#needsRelay)) return null;
    return { to: other.signal.joined, attempt: other.attempt, ...other.link.offered };
  }
}

/** @param {number} time */
function since(time) {
  return performance.now() - time;
}
