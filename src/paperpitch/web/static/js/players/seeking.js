/** Waiting for quick pairing: in the lobby, or at a table with the computer meanwhile. */

import { post, reasonOf } from "../api.js";

/** @typedef {{seeking: boolean, table: string | null}} Progress */

const RENEW_MS = 1500;
const CARRIED = "paperpitch-seeking-at";

export class Search {
  #running = false;
  #onEnd;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {() => void} onEnd Called when it ends with no game. */
  constructor(onEnd) {
    this.#onEnd = onEnd;
    addEventListener("pagehide", () => {
      if (this.#running) navigator.sendBeacon("/lobby/seek/cancel");
      this.#end();
    });
  }

  /**
   * Rejects if the server refuses.
   * @param {object} pool
   */
  async start(pool) {
    const progress = await post("/lobby/seek", pool);
    this.#running = true;
    this.#follow(progress);
    return progress.seeking;
  }

  /**
   * Goes to a table, whose page takes the search up.
   * @param {string} table
   */
  carryTo(table) {
    if (!this.#running) return;
    sessionStorage.setItem(CARRIED, table);
    this.#leaveFor(table);
  }

  /**
   * Whether a search was carried to this table.
   * @param {string} table
   */
  takeUp(table) {
    this.#running = sessionStorage.getItem(CARRIED) === table;
    sessionStorage.removeItem(CARRIED);
    if (this.#running) this.#renew();
    return this.#running;
  }

  async stop() {
    if (!this.#running) return;
    this.#end();
    // Should this fail, the seek lapses by itself.
    const progress = await post("/lobby/seek/cancel").catch(reasonOf);
    if (progress.table) this.#leaveFor(progress.table);
  }

  async #renew() {
    let progress = { seeking: true, table: null };
    try {
      progress = await post("/lobby/seek/renew");
    } catch (error) {
      reasonOf(error); // The seek outlasts a restart of the server, so keep asking.
    }
    if (this.#running) this.#follow(progress);
  }

  /** @param {Progress} progress */
  #follow({ seeking, table }) {
    clearTimeout(this.#timer);
    if (table) this.#leaveFor(table);
    else if (seeking) this.#timer = setTimeout(() => this.#renew(), RENEW_MS);
    else this.#end();
  }

  /** @param {string} table */
  #leaveFor(table) {
    this.#running = false;
    clearTimeout(this.#timer);
    location.assign(`/t/${table}`);
  }

  #end() {
    this.#running = false;
    clearTimeout(this.#timer);
    this.#onEnd();
  }
}
