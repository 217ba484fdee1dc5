/** What the board says: what has just happened, and what to do next. */

import { arrowsOf } from "/static/js/compass.js";
import { gettext } from "/static/js/i18n.js";
import { kindOf } from "./draft.js";
import { nameOf, SIGNS } from "./faces.js";

/** @import {PlayedMove, Scene} from "/static/js/board.js" */
/** @import {Draft} from "./draft.js" */
/** @import {TurnEvent, View} from "./view.js" */

/** In characters, on a phone. */
const TWO_LINES = 80;

/** @type {Record<string, string>} */
const COMPASS = { up: "0", right: "2", down: "4", left: "6" };

/**
 * For the move list. The far side's Right goes left on the screen, so it is given as an arrow.
 * @param {PlayedMove} move
 */
export function describe({ text }, across = false) {
  const [card, direction, player] = text.split(":");
  if (card === "place") return gettext("Back on column {column}", { column: direction });
  if (!direction) return nameOf(card);
  const way = across ? arrowsOf(COMPASS[direction], 1) : nameOf(direction);
  const values = { action: nameOf(card), direction: way, player };
  return gettext("#{player} {action} {direction}", values);
}

/**
 * @param {{seat: number, player: number}} who
 * @param {string[]} sides
 */
export function nameOfPlayer({ seat, player }, sides) {
  if (player === 0) return gettext("{side}'s goalie", { side: sides[seat] });
  return gettext("{side} {number}", { side: sides[seat], number: player });
}

/**
 * A sentence for an event, unless the picture says it all.
 * @param {TurnEvent} event
 * @param {string[]} sides
 */
function sentence(event, sides) {
  const values = { player: nameOfPlayer(event, sides), side: sides[event.seat] };
  /** @type {Partial<Record<TurnEvent["kind"], string>>} */
  const sentences = {
    "kick-off": gettext("{side} has the ball.", values),
    goal: gettext("{player} scores!", values),
    save: gettext("Saved by {player}!", values),
    catch: gettext("The ball goes to {player}.", values),
    "pick-up": gettext("{player} picks up the ball.", values),
    "ball-war": gettext("Ball war! {player} takes the ball.", values),
    timeout: gettext("{player} goes on timeout.", values),
    place: gettext("{player} is back.", values),
  };
  return sentences[event.kind];
}

/**
 * @param {View} view
 * @param {string[]} sides
 */
function news({ events, revealed, phase, holder }, sides) {
  if (phase === "toss") return revealed.length ? gettext("A tie: once more.") : "";
  const told = events.map((event) => sentence(event, sides));
  if (SIGNS.includes(revealed[0])) {
    const [one, other] = revealed.map(nameOf);
    const signs = gettext("{one} against {other}.", { one, other });
    told.unshift(one === other ? gettext("Five ties.") : signs);
  }
  if (holder === null && phase !== "over") told.push(gettext("The ball is loose."));
  return told.filter(Boolean).join(" ");
}

/**
 * What the rules demand of somebody now, beyond the usual.
 * @param {Scene<View>} scene
 * @param {string[]} sides
 */
function demand({ view, seat, over }, sides) {
  if (over) return "";
  if (view.phase === "place") {
    if (seat !== null) return gettext("Tap a yellow space to bring your player back.");
    return gettext("{side} is putting a player back.", { side: sides[view.to_move[0]] });
  }
  if (view.holder !== 0 || view.side === null) return "";
  const values = { side: sides[view.side] };
  if (view.must_pass) return gettext("{side}'s goalie must pass now.", values);
  return gettext("{side}'s goalie must pass this turn or the next.", values);
}

/**
 * The news, what the rules demand and what to do next, or the most pressing of them that fit.
 * @param {Scene<View>} scene
 * @param {string[]} sides
 * @param {string} next
 */
export function report(scene, sides, next) {
  const [happened, demanded] = [news(scene.view, sides), demand(scene, sides)];
  const versions = [[happened, demanded, next], [happened, demanded], [demanded || happened]];
  const texts = versions.map((parts) => parts.filter(Boolean).join(" "));
  return texts.find((text) => text.length <= TWO_LINES) ?? texts[texts.length - 1];
}

/**
 * The next thing to choose.
 * @param {Draft} draft
 */
export function prompt({ parts: { player, action, direction }, order, view }) {
  if (action === "stay") return gettext("Stay goes down as two cards, like any order.");
  if (!player) return gettext("Tap a player, then two cards.");
  if (!action) return gettext("Player {player}: tap two cards, or a mark.", { player });
  if (!direction) return gettext("Choose a direction.");
  const end = order && view.legal[order];
  if (end && kindOf(order, end) === "to-goalie") {
    return gettext("This Long Pass cannot score: it goes to the other side's goalie.");
  }
  const values = { player, action: nameOf(action), direction: nameOf(direction) };
  return gettext("Player {player}: {action} {direction}. Now lay it down.", values);
}
