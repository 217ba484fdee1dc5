/** An event as the server tells it. `club/view.py` builds this. */

/** @typedef {"1-0" | "0-1" | "draw" | "0-0"} Result */

/**
 * @typedef {object} Entrant
 * @property {number} number
 * @property {string} name
 * @property {boolean} active
 * @property {boolean} knocking
 * @property {boolean} joined Someone's phone holds this name.
 */

/**
 * @typedef {object} Game
 * @property {number} round
 * @property {number} board
 * @property {string | null} table Null until it is open.
 * @property {number[]} seats Entrants' numbers.
 * @property {Result | null} result
 * @property {boolean} ruled The result is the organiser's, and not the table's.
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
 * @property {"gathering" | "playing" | "break" | "over"} status
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} automatic
 * @property {number | null} next_round_at
 * @property {boolean} may_go_on
 * @property {number | null} you
 * @property {string | null} your_table
 * @property {Entrant[]} entrants
 * @property {Game[]} games
 * @property {number[][]} byes By round.
 * @property {Standing[]} standings
 */

const PAUSE_MS = 1200;
const PATIENCE_MS = 8000;

/** Asks again and again, and tells each change. */
export class Follower {
  /** @type {News | undefined} */
  news;
  /** Whether it is worth asking just now. */
  wanted = () => true;
  /** @type {(online: boolean) => void} */
  onLine = () => {};
  /** The event has been deleted. */
  onGone = () => {};
  #ahead = 0;
  #listener;

  /**
   * @param {string} event
   * @param {(news: News) => void} listener
   * @param {string} [table] A game to be told of, even if it is old and another's.
   */
  constructor(event, listener, table = "") {
    this.#listener = listener;
    this.#follow(`/events/${event}/news?table=${table}`);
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

  /** @param {string} address */
  async #follow(address) {
    while (true) {
      if (!this.news || this.wanted()) {
        const answer = await asked(`${address}&seen=${this.news?.version ?? 0}`);
        if (answer?.error === "no-event") return this.onGone();
        this.onLine(Boolean(answer?.version));
        if (answer?.version) this.take(answer);
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

/**
 * Null if no answer comes. On a school's Wi-Fi a request can hang for minutes, hence the limit.
 * @param {string} address
 * @returns {Promise<any>}
 */
export function asked(address) {
  return fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => null);
}

/**
 * @param {News} news
 * @param {number} number
 */
export function nameOf(news, number) {
  return news.entrants.find((entrant) => entrant.number === number)?.name ?? "";
}
