/** Card Soccer in words, for a screen reader. The note beside the board tells what came of a turn. */

import { gettext } from "/static/js/i18n.js";
import { dotAt } from "/static/js/narrator.js";
import { nameOf } from "./faces.js";
import { nameOfPlayer } from "./words.js";

/** @import {Space, TurnEvent, View} from "./view.js" */

/** @param {Space} space */
function named([x, y]) {
  return dotAt({ x, y });
}

/**
 * @param {View} view
 * @param {string[]} sides
 */
function ballAt({ ball, side, holder }, sides) {
  if (!ball) return [];
  const dot = named(ball);
  if (side === null || holder === null) return [gettext("The ball is on {dot}.", { dot })];
  const player = nameOfPlayer({ seat: side, player: holder }, sides);
  return [gettext("{player} has the ball, on {dot}.", { player, dot })];
}

/**
 * @param {TurnEvent} event
 * @param {string[]} sides
 */
function movement(event, sides) {
  const values = { player: nameOfPlayer(event, sides), dot: named(event.space) };
  if (event.kind === "run") return [gettext("{player} runs to {dot}.", values)];
  if (event.kind === "pass") return [gettext("{player} passes to {dot}.", values)];
  return event.kind === "place" ? [gettext("{player} comes back on {dot}.", values)] : [];
}

/** @type {import("/static/js/narrator.js").Speech<View>} */
export const speech = {
  moment: ({ resolved, ties, revealed, events }) =>
    JSON.stringify([resolved, ties, revealed, events]),

  news({ view }, sides) {
    // A placing leaves the cards of the turn before it on the desk.
    const flipped = view.events[0]?.kind === "place" ? [] : view.revealed;
    const cards = flipped.flatMap((card, seat) =>
      card.includes(":")
        ? []
        : [gettext("{side} plays {card}.", { side: sides[seat], card: nameOf(card) })],
    );
    const moves = view.events.flatMap((event) => movement(event, sides));
    return [...cards, ...moves, ...ballAt(view, sides)];
  },

  choices: () => [],

  position({ view, bottom }, sides) {
    const players = [bottom, 1 - bottom].flatMap((seat) =>
      view.players[seat].map((space, number) => {
        const player = nameOfPlayer({ seat, player: number }, sides);
        return space
          ? gettext("{player} is on {dot}.", { player, dot: named(space) })
          : gettext("{player} is on timeout.", { player });
      }),
    );
    const layout = bottom
      ? gettext("Up is towards the net in row 0, and right is towards column 0.")
      : gettext("Up is towards the net in row 9, and right is towards column 5.");
    return [layout, ...ballAt(view, sides), ...players];
  },
};
