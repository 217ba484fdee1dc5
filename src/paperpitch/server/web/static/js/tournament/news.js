/** A tournament as the server tells it. `server/tournaments/view.py` builds this. */

import { get, Refusal, reasonOf } from "../api.js";

/** @typedef {"1-0" | "0-1" | "draw" | "0-0"} Result */

/**
 * @typedef {object} Entrant
 * @property {number} number
 * @property {string} name
 * @property {boolean} active
 * @property {boolean} knocking
 * @property {boolean} joined Someone's phone holds this name.
 * @property {boolean} open The next phone to tap this name gets it.
 * @property {boolean} reserved Its phone took it from the list.
 * @property {boolean} [claimed] Another phone has asked for it. Only the organiser is told.
 * @property {string} [mark] It goes back with a change, which is refused if the mark is stale.
 */

/**
 * @typedef {object} Game
 * @property {number} round
 * @property {number} board
 * @property {string | null} table Null until it is open.
 * @property {number[]} seats Entrants' numbers.
 * @property {Result | null} result
 * @property {boolean} ruled The result is the organiser's, and not the table's.
 * @property {string} mark
 */

/**
 * @typedef {object} Standing
 * @property {number} place
 * @property {number} entrant
 * @property {number} points
 * @property {number} buchholz
 * @property {number} sonneborn_berger
 */

/**
 * @typedef {object} News
 * @property {number} version
 * @property {number} now
 * @property {string} title
 * @property {"gathering" | "playing" | "break" | "over"} status
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} automatic
 * @property {number | null} next_round_at
 * @property {number} further_rounds How many a finished event can go on for.
 * @property {{stage: string, title: string}} marks
 * @property {boolean} organising
 * @property {number | null} you
 * @property {string | null} your_table
 * @property {number | null} claiming The entrant whose name this phone has asked for.
 * @property {"moved" | "removed" | "turned-away" | null} notice Why this phone is not in it.
 * @property {number} least_pause The seconds that this page should leave between two questions.
 * @property {Entrant[]} entrants
 * @property {Game[]} games
 * @property {number[][]} byes By round.
 * @property {Standing[]} standings
 */

export const PAUSE_MS = 1200;
const PATIENCE_MS = 8000;

/** Asks again and again, and tells each change. */
export class Follower {
  /** @type {News | undefined} */
  news;
  /** The milliseconds between two questions. */
  pause = PAUSE_MS;
  /** @type {(online: boolean) => void} */
  onLine = () => {};
  /** The event has been deleted. */
  onGone = () => {};
  #ahead = 0;
  #gone = false;
  #address;
  #listener;

  /**
   * @param {string} event
   * @param {(news: News) => void} listener
   * @param {string} [table] A game to be told of, even if it is old and another's.
   */
  constructor(event, listener, table = "") {
    this.#listener = listener;
    this.#address = `/events/${event}/news?table=${table}`;
    this.#follow();
  }

  /** Whole seconds until the next round starts by itself, if it does. */
  get secondsToRound() {
    const at = this.news?.next_round_at;
    return at ? Math.max(0, Math.ceil(at - this.#ahead - Date.now() / 1000)) : null;
  }

  /** @param {News} news An answer that was overtaken on its way is dropped. */
  take(news) {
    this.#ahead = news.now - Date.now() / 1000;
    if (!news.status || news.version < (this.news?.version ?? 0)) return;
    this.news = news;
    this.#listener(news);
  }

  /** Asks now. */
  async refresh() {
    try {
      const news = await get(`${this.#address}&seen=${this.news?.version ?? 0}`, patience());
      if (this.#gone) return;
      this.onLine(true);
      this.take(news);
    } catch (error) {
      reasonOf(error);
      if (error instanceof Refusal && error.code === "no-event") this.#end();
      else this.onLine(error instanceof Refusal && !error.transient);
    }
  }

  #end() {
    this.#gone = true;
    this.news = undefined;
    this.onGone();
  }

  async #follow() {
    while (!this.#gone) {
      await this.refresh();
      // The pause may be cut short meanwhile.
      let waited = 0;
      do await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      while (this.news && ++waited * PAUSE_MS < Math.max(this.pause, 1000 * this.news.least_pause));
    }
  }
}

/** On a school's Wi-Fi a request can hang for minutes, so each is given up after a while. */
export function patience() {
  return AbortSignal.timeout(PATIENCE_MS);
}

/**
 * @param {News} news
 * @param {number} number
 */
export function nameOf(news, number) {
  return news.entrants.find((entrant) => entrant.number === number)?.name ?? "";
}
