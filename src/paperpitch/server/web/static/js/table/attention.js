/** Calls a player back from another tab: sounds, passing words and the tab's title. */

import { gettext } from "../i18n.js";
import { jingle, tone } from "../sound.js";
import { start, toast } from "./hub.js";
import { hasComputer, onOneScreen } from "./timeline.js";

/** @import { Offer, Table, TableEvent } from "./protocol.js" */

const title = document.title;

/** @param {Table} table */
function isYourTurn(table) {
  return table.seat !== null && table.to_move.includes(table.seat) && !onOneScreen(table);
}

/** @param {Table} table */
function isAwaited(table) {
  const { status, seat, arrived } = table;
  return status === "playing" && seat !== null && !arrived.includes(seat) && !onOneScreen(table);
}

/** @param {Table} table */
function isAsked({ offers, seat }) {
  return seat !== null && Object.values(offers).some((maker) => maker !== seat);
}

/** @param {Table} table */
export function showTitle(table) {
  const news = [
    isYourTurn(table) && gettext("Your turn"),
    isAwaited(table) && gettext("Your game has begun"),
    isAsked(table) && gettext("An offer for you"),
    table.outcome && table.seat !== null && gettext("Game over"),
  ];
  document.title = [news.find(Boolean), title].filter(Boolean).join(" · ");
}

/**
 * @param {TableEvent} event
 * @param {Table} before
 */
function turnBegins({ table, moves }, before) {
  const again = moves.length > 1;
  // A computer answers at once, so a chime is of use only to one who has looked away.
  const wanted = document.hidden || !hasComputer(table);
  return isYourTurn(table) && (again || !isYourTurn(before)) && wanted;
}

/**
 * What to tell a player of an offer that an event has ended unaccepted.
 * @param {TableEvent} event
 * @param {Table} before
 */
function endOfOffer({ table, kind, by, moves }, before) {
  const { seat, offers } = table;
  const ender = kind === "declined" ? by : kind === "moved" ? moves.at(-1)?.seat : undefined;
  const made = /** @type {Offer[]} */ (Object.keys(before.offers));
  const offer = made.find((one) => !(one in offers));
  if (seat === null || ender === undefined || !offer) return null;
  const side = start.sides[ender];
  if (before.offers[offer] !== seat) {
    return ender === seat ? null : gettext("{side} withdraws the offer.", { side });
  }
  if (ender === seat) return kind === "declined" ? gettext("Your offer is withdrawn.") : null;
  return {
    draw: gettext("{side} declines the draw.", { side }),
    takeback: gettext("{side} declines the takeback.", { side }),
    rematch: gettext("{side} declines the rematch.", { side }),
  }[offer];
}

/**
 * @param {TableEvent} event
 * @param {Table} before
 */
export function announce(event, before) {
  const { table, kind } = event;
  const { seat, outcome } = table;
  if (kind === "taken-back") toast(gettext("The turn is taken back."));
  if (kind === "corrected") toast(gettext("The organiser has corrected the result."));
  if (kind === "seat-moved" && seat !== null && before.seat === null) {
    toast(gettext("You now play on this device."));
  }
  const ended = outcome && kind !== "declined" ? null : endOfOffer(event, before);
  if (ended) toast(ended);
  if (before.status === "waiting" && seat !== null) {
    const side = start.sides[seat];
    if (start.table.position) toast(gettext("You are {side}.", { side }));
    else toast(gettext("The toss makes you {side}.", { side }));
    jingle([523, 784]);
  } else if (outcome && !before.outcome) {
    const lost = seat !== null && !onOneScreen(table) && outcome.winner !== seat;
    if (outcome.winner === null) jingle([440, 440]);
    else jingle(lost ? [392, 330, 262] : [523, 659, 784, 1047]);
  } else if (kind === "offered" && isAsked(table)) {
    jingle([659, 587]);
  } else if (turnBegins(event, before)) {
    tone({ frequency: 784, seconds: 0.3, delay: 0.08, shape: "triangle", volume: 0.12 });
  }
}
