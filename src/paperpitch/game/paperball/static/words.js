/** What the board says. */

import { gettext, ngettext } from "/static/js/i18n.js";
import { atSetPlay } from "./view.js";

/** @import { Scene } from "/static/js/board.js" */
/** @import { Aim } from "./aim.js" */
/** @import { Call, View } from "./view.js" */

/** @typedef {[string, string]} Sides */

export const replayWord = gettext("Replay");
export const cancelHint = gettext("Let go here to cancel.");
export const swingHint = gettext(
  "On the large square, slide from the point to hold to the point to flick. Then pull back.",
);

// Instructions are given through each side's first few flicks.
const FLICKS_WITH_HINTS = 8;
const FLICKS_COUNTED_DOWN = 20;

/** @type {Record<string, string>} */
const NAMES = {
  goal: gettext("Goal!"),
  kickoff: gettext("Kick-off"),
  corner: gettext("Corner"),
  "goal-kick": gettext("Goal kick"),
  "throw-in": gettext("Throw-in"),
};

/** @param {Call} call */
export function stampOf(call) {
  return NAMES[call.kind];
}

/**
 * Why play stopped.
 * @param {Call} call
 * @param {Sides} sides
 */
export function why({ kind, seat, touch }, sides) {
  if (kind !== "goal") {
    const side = sides[touch ?? 1 - seat];
    return gettext("{call}: last touched by {side}.", { call: NAMES[kind], side });
  }
  const values = { side: sides[seat], other: sides[1 - seat] };
  if (touch === 1 - seat) return gettext("Goal for {side}, in off {other}!", values);
  return gettext("Goal for {side}!", values);
}

/**
 * @param {Scene<View>} scene
 * @param {Sides} sides
 */
export function commentary(scene, sides) {
  const { view } = scene;
  const left = view.flick_limit - view.flicks;
  const counted = !scene.over && (!view.target || left <= FLICKS_COUNTED_DOWN);
  return [
    view.call ? why(view.call, sides) : atSetPlay(view) && `${NAMES[view.phase]}.`,
    !scene.over && advice(scene, sides),
    counted && ngettext("{count} flick left.", "{count} flicks left.", left),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Scene<View>} scene
 * @param {Sides} sides
 */
function advice({ view, seat }, sides) {
  if (view.phase === "arrange") {
    if (seat !== null) return gettext("Drag your pieces to defend.");
    return gettext("{side} arranges a defence.", { side: sides[view.to_move[0]] });
  }
  if (seat === null) return "";
  if (view.phase === "formation") return gettext("Pick a formation. The other side cannot see it.");
  if (view.call?.kind === "goal") return gettext("Pull back to kick off.");
  if (atSetPlay(view)) {
    // A timed game needs the room for its count.
    return view.call || !view.target
      ? gettext("Pull back to take it.")
      : gettext("Pull back anywhere, and let go. Tap a piece to change the taker.");
  }
  if (view.flicks >= FLICKS_WITH_HINTS) return "";
  if (!view.target) return gettext("Pull back from one of your pieces and let go.");
  return gettext("Pull back from one of your pieces and let go. Or tap it, then pull anywhere.");
}

/** @param {Aim} aim */
export function lineInWords({ angle, power }) {
  return gettext("{angle}° · power {power}", { angle: angle.toFixed(1), power });
}

/** @param {number} touch */
export function touchInWords(touch) {
  const share = Math.round(100 * Math.abs(touch));
  if (touch === 0) return gettext("Touch: centre");
  return touch < 0
    ? gettext("Touch: {share}% left", { share })
    : gettext("Touch: {share}% right", { share });
}

/** @param {string} move */
export function describe(move) {
  const [kind, first] = move.split(":");
  if (kind === "formation") return first;
  if (kind === "arrange") return gettext("arranges");
  if (kind === "swing") return gettext("swing {piece}", { piece: first });
  return gettext("flick {piece}", { piece: first });
}
