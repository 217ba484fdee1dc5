/** Tells a player of a game at another table: a banner, a sound and the tab's title. */

import { html, set } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { marked } from "../players/names.js";
import { addToDock, closeButton, write } from "./dock.js";

/** @import { Game } from "./line.js" */

/** @type {typeof import("../sound.js") | undefined} */
let sound;

/** Only a page that may have to ring loads the sounds, since they hold the audio device open. */
export function prepareSound() {
  import("../sound.js").then(
    (module) => {
      sound = module;
    },
    () => {}, // The banner and the title still call.
  );
}

/** @param {Game} game */
export function ring({ unseen }) {
  sound?.jingle(unseen ? [523, 784, 523, 784] : [784]);
  if (unseen && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

/** @param {Game} game */
function headlineOf({ unseen, event, sender }) {
  if (sender) return gettext("You are challenged");
  if (!unseen) return gettext("Your turn");
  return event ? gettext("Your round has begun") : gettext("Your game has begun");
}

/** @param {Game} game */
function termsOf({ title, rated, stake, sender }) {
  const chips = stake && ngettext("{count} chip", "{count} chips", stake);
  return [sender && marked(sender), title, rated && gettext("Rated"), chips]
    .filter(Boolean)
    .join(" · ");
}

export class Banner {
  #headline = html("b");
  #line = html("small");
  #link = html("a", { class: "button small primary" }, gettext("Go there"));
  #close;
  #element;
  #prefix = "";

  /** @param {() => void} onDismiss */
  constructor(onDismiss) {
    this.#close = closeButton(onDismiss);
    const words = html("span", { role: "alert" }, this.#headline, this.#line);
    this.#element = html("p", { id: "summons" }, words, this.#link, this.#close);
    // A table's page rewrites its title with every move.
    const titles = new MutationObserver(() => this.#showTitle(this.#prefix));
    for (const title of document.head.querySelectorAll("title")) {
      titles.observe(title, { childList: true });
    }
  }

  /** @param {Game | undefined} game */
  show(game) {
    this.#element.hidden = !game;
    this.#showTitle(game ? `● ${headlineOf(game)} · ` : "");
    if (!game) return;
    if (!this.#element.isConnected) this.#place();
    write(this.#headline, headlineOf(game));
    write(this.#line, termsOf(game));
    set(this.#link, { href: `/t/${game.table}` });
    // An event does not wait long for a player who has not come.
    this.#close.hidden = game.event && game.unseen;
  }

  #place() {
    const besideBoard = document.querySelector("#banners");
    this.#element.className = besideBoard ? "notice" : "slip";
    if (besideBoard) besideBoard.prepend(this.#element);
    else addToDock(this.#element);
  }

  /** @param {string} prefix */
  #showTitle(prefix) {
    const { title } = document;
    const own = title.startsWith(this.#prefix) ? title.slice(this.#prefix.length) : title;
    this.#prefix = prefix;
    if (title !== prefix + own) document.title = prefix + own;
  }
}
