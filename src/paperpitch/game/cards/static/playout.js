/** A turn played out on the board, event by event. */

import { gettext } from "/static/js/i18n.js";
import { easeOut, tween } from "/static/js/motion.js";
import { cheer, noise, tone } from "/static/js/sound.js";

/** @import {Step} from "/static/js/board.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Picture, TurnEvent, View} from "./view.js" */

const PASS_HEIGHT = 26;

/** @type {Partial<Record<TurnEvent["kind"], {words: string, seconds: number}>>} */
const CALLS = {
  "ball-war": { words: gettext("Ball war!"), seconds: 0.7 },
  save: { words: gettext("Saved!"), seconds: 0.7 },
  goal: { words: gettext("Goal!"), seconds: 1.2 },
};

/**
 * @param {Picture} picture
 * @param {TurnEvent} event
 * @returns {Picture}
 */
function changed(picture, { kind, seat, player, space }) {
  if (kind === "pass" || kind === "goal") return { ...picture, ball: space, holder: null };
  if (!["run", "place", "timeout"].includes(kind)) {
    return { ...picture, ball: space, side: seat, holder: player };
  }
  const players = picture.players.map((team) => [...team]);
  players[seat][player] = kind === "timeout" ? null : space;
  const carries = picture.side === seat && picture.holder === player;
  return { ...picture, players, ball: carries ? space : picture.ball };
}

/**
 * @param {TurnEvent["kind"]} kind
 * @param {boolean} over The page sounds the end of a game itself.
 */
function sound(kind, over) {
  if (kind === "pass") tone({ frequency: 190, to: 90, seconds: 0.12, volume: 0.35 });
  else if (kind === "ball-war" || kind === "save") noise({ frequency: 700, seconds: 0.25 });
  else if (kind !== "goal") noise({ frequency: 3000, seconds: 0.04, delay: 0.3 });
  else if (!over) cheer();
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} banner Calls out the big moments.
 * @param {Step<View>} step
 * @param {AbortSignal} signal
 */
export async function playOut(stage, banner, { before, after }, signal) {
  const { events } = after.view;
  /** @type {Picture} */
  let from = before.view;
  // The runs happen together.
  const runs = events.filter(({ kind }) => kind === "run");
  const beats = [runs, ...events.slice(runs.length).map((event) => [event])];
  for (const beat of beats.filter((each) => each.length)) {
    if (signal.aborted) return;
    const { kind, space } = beat[0];
    const picture = kind === "kick-off" ? after.view : beat.reduce(changed, from);
    const call = CALLS[kind];
    sound(kind, after.over);
    if (call) {
      banner.textContent = call.words;
      banner.dataset.kind = kind;
      // It stands in the half of the board where it hides nothing.
      banner.classList.toggle("low", space[1] >= 5 === (stage.bottom === 0));
    }
    banner.hidden = !call;
    const arc = kind === "pass" ? PASS_HEIGHT : 0;
    /** @param {number} share */
    const draw = (share) => {
      banner.style.setProperty("--beat", String(easeOut(Math.min(4 * share, 1))));
      stage.pose(picture, { from, progress: arc ? share : easeOut(share), arc });
    };
    await tween(call?.seconds ?? 0.45, draw, signal);
    from = picture;
  }
}
