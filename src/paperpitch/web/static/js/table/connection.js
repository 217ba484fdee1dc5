/** A table's socket. It resumes after the last event seen, and resends what is unanswered. */

/** @import { Answer, Heartbeat, Reply, TableEvent } from "./protocol.js" */

// The server's heartbeat comes every 4 seconds.
const LATE_MS = 5000;
const DEAD_MS = 11000;
const LONGEST_WAIT_MS = 2500;
const NO_SUCH_TABLE = 4404;

/**
 * @typedef {object} Listener
 * @property {(event: TableEvent) => void} onEvent Each event once, in order.
 * @property {(frame: any) => void} onFrame Any other frame but an answer.
 * @property {(online: boolean) => void} onLine
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {text: string, sentAt: number, settle: (answer: Answer) => void}>} */
  #unanswered = new Map();
  #commands = 0;
  #failures = 0;
  #heardAt = 0;
  #timer = 0;
  #address;
  #seq;
  #listener;

  /**
   * @param {string} table
   * @param {number} seq The last event that the page already has.
   * @param {Listener} listener
   */
  constructor(table, seq, listener) {
    this.#address = `${location.origin.replace("http", "ws")}/api/tables/${table}/socket`;
    this.#seq = seq;
    this.#listener = listener;
  }

  open() {
    this.#connect();
    // A phone freezes a page in the background, and may drop its socket without a word.
    const wake = () => {
      const alive = this.#socket && Date.now() - this.#heardAt < LATE_MS;
      if (!document.hidden && !alive) this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
  }

  /**
   * @param {object} command
   * @returns {Promise<Answer>}
   */
  send(command) {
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
    const socket = new WebSocket(`${this.#address}?after=${this.#seq}`);
    this.#socket = socket;
    socket.onopen = () => this.#sendOlderThan(0);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === NO_SUCH_TABLE ? location.reload() : this.#retry());
    this.#expectMore();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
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
