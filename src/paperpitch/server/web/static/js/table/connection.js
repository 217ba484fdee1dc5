/** A table's socket. It resumes after the last event seen, and resends what is unanswered. */

import { gettext } from "../i18n.js";
import { asViewer, isSignedOut, onSignedOut, signedIn } from "../viewer.js";

/** @import { Answer, Heartbeat, Reply, TableEvent } from "./protocol.js" */

// The server's heartbeat comes every 4 seconds.
const LATE_MS = 5000;
const DEAD_MS = 11000;
const LONGEST_WAIT_MS = 2500;
const SIGNED_OUT = 4401;
const NO_SUCH_TABLE = 4404;

/**
 * @typedef {object} Listener
 * @property {(event: TableEvent) => void} onEvent Each event once, in order.
 * @property {(frame: any) => void} onFrame Any other frame but an answer.
 * @property {(online: boolean) => void} onLine
 */

/** @returns {Answer} */
function signedOutAnswer() {
  return { ok: false, error: "signed-out", reason: gettext("You are signed out") };
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {text: string, sentAt: number, settle: (answer: Answer) => void}>} */
  #unanswered = new Map();
  #commands = 0;
  #failures = 0;
  #heardAt = 0;
  #timer = 0;
  #here = true;
  /** The id of the latest `attend` command. */
  #attendance = 0;
  #paused = false;
  #address;
  #seq;
  #listener;

  /**
   * @param {string} table
   * @param {number} seq The last event that the page already has.
   * @param {Listener} listener
   */
  constructor(table, seq, listener) {
    const origin = location.origin.replace("http", "ws");
    this.#address = `${origin}/api/tables/${table}/socket`;
    this.#seq = seq;
    this.#listener = listener;
  }

  /** @param {boolean} here Whether the player can see the board. */
  open(here) {
    this.#here = here;
    this.#connect();
    // A phone freezes a page in the background, and may drop its socket without a word.
    const wake = () => {
      const alive = this.#socket && Date.now() - this.#heardAt < LATE_MS;
      if (!document.hidden && !alive && !this.#paused) this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    onSignedOut(() => {
      // A move that was chosen now must not be played at some later sign-in.
      for (const { settle } of this.#unanswered.values()) settle(signedOutAnswer());
      this.#unanswered.clear();
      this.#pauseUntilSignedIn();
    });
  }

  /** @param {boolean} here */
  attend(here) {
    this.#here = here;
    // Sent again later, an older report would start the clock of one who has since gone.
    this.#unanswered.delete(this.#attendance);
    this.send({ type: "attend", here });
    this.#attendance = this.#commands;
  }

  /**
   * @param {object} command
   * @returns {Promise<Answer>}
   */
  send(command) {
    if (isSignedOut()) return Promise.resolve(signedOutAnswer());
    return new Promise((settle) => {
      const id = ++this.#commands;
      this.#unanswered.set(id, { text: JSON.stringify({ ...command, id }), sentAt: 0, settle });
      this.#sendOlderThan(LATE_MS);
    });
  }

  /** @param {number} age In milliseconds. */
  #sendOlderThan(age) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    for (const command of this.#unanswered.values()) {
      if (Date.now() - command.sentAt < age) continue;
      command.sentAt = Date.now();
      this.#socket.send(command.text);
    }
  }

  #connect() {
    this.#hangUp();
    const address = asViewer(`${this.#address}?away=${!this.#here}`);
    const socket = new WebSocket(`${address}&after=${this.#seq}`);
    this.#socket = socket;
    socket.onopen = () => this.#sendOlderThan(0);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code === NO_SUCH_TABLE) location.reload();
      else if (code === SIGNED_OUT) this.#pauseUntilSignedIn();
      else this.#retry();
    };
    this.#expectMore();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  async #pauseUntilSignedIn() {
    if (this.#paused) return;
    this.#paused = true;
    this.#hangUp();
    await signedIn();
    this.#paused = false;
    this.#retry();
  }

  #retry() {
    this.#hangUp();
    this.#listener.onLine(false);
    // The random share keeps a class from all knocking at once after a restart.
    const wait = Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #expectMore() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), DEAD_MS);
  }

  /** @param {TableEvent | Heartbeat | Reply} frame */
  #receive(frame) {
    this.#failures = 0;
    this.#expectMore();
    this.#listener.onLine(true);
    if (frame.type === "event") this.#receiveEvent(frame);
    else if (frame.type === "heartbeat") this.#receiveHeartbeat(frame);
    else if (frame.type === "ack" || frame.type === "refused") this.#receiveReply(frame);
    else this.#listener.onFrame(frame);
  }

  /** @param {Reply} reply */
  #receiveReply(reply) {
    const command = this.#unanswered.get(reply.id);
    this.#unanswered.delete(reply.id);
    if (reply.type === "ack") command?.settle({ ...reply, ok: true });
    else command?.settle({ ok: false, error: reply.error, reason: reply.detail });
  }

  /** @param {TableEvent} event */
  #receiveEvent(event) {
    if (event.seq > this.#seq + 1) this.#retry();
    if (event.seq !== this.#seq + 1) return;
    this.#seq = event.seq;
    this.#listener.onEvent(event);
  }

  /** @param {Heartbeat} heartbeat */
  #receiveHeartbeat(heartbeat) {
    // A server that knows less than this page has been restored from a backup.
    if (heartbeat.seq < this.#seq) location.reload();
    else if (heartbeat.seq > this.#seq) this.#retry();
    else this.#sendOlderThan(LATE_MS);
    this.#listener.onFrame(heartbeat);
  }
}
