/** The board of Paperball. */

import { html, set } from "/static/js/dom.js";
import { whyIdle } from "/static/js/gestures.js";
import { gettext } from "/static/js/i18n.js";
import { adviceOn, advisedAim } from "./advice.js";
import { aimOf } from "./aim.js";
import { Aiming } from "./aiming.js";
import { button } from "./controls.js";
import { Picker } from "./picker.js";
import { Placing } from "./placing.js";
import { playFlick, slide } from "./playout.js";
import { release } from "./release.js";
import { Stage } from "./stage.js";
import { atSetPlay, bodiesOf, distance, posesOf } from "./view.js";
import { commentary, describe, why } from "./words.js";

/** @import { CreateBoard, Scene } from "/static/js/board.js" */
/** @import { Pose, View } from "./view.js" */

/**
 * Before the teams line up, the viewer sees their own team alone.
 * @param {Scene<View>} scene
 * @param {string | null} choice
 * @returns {View}
 */
function withOwnLineUp({ view, viewer }, choice) {
  const name = viewer === null ? null : (view.formations[viewer] ?? choice);
  const teams = view.line_ups?.find((lineUp) => lineUp.name === name)?.pieces;
  return teams
    ? { ...view, pieces: teams.map((team, seat) => (seat === viewer ? team : [])) }
    : view;
}

/**
 * @param {Scene<View>} scene
 * @param {Pose[]} poses
 */
function arrangement({ view }, poses) {
  const before = posesOf(view);
  const placings = bodiesOf(view, view.to_move[0]).map((body, piece) =>
    distance(before[body], poses[body]) > 0 ? `:${piece}@${poses[body].slice(0, 2)}` : "",
  );
  return `arrange${placings.join("")}`;
}

/** @type {CreateBoard<View>} */
export const createBoard = (root, host) => {
  /** @type {Scene<View>} */
  let scene;
  let decision = "";
  /** @type {Pose[] | null} */
  let arranged = null;
  let trailedTo = "";
  let playing = false;
  /** @type {AbortController | null} For as long as the viewer's flick is on its way. */
  let released = null;

  const stage = new Stage();
  /** @param {string} text With none, the usual line comes back. */
  const explain = (text) => host.say(text || commentary(scene, host.sides), text !== "");
  const onIdleTap = () => {
    const reason = scene && !playing ? whyIdle(scene, host.sides) : "";
    if (reason) explain(reason);
  };
  const aiming = new Aiming(stage, { play: host.play, explain, onIdleTap });
  const picker = new Picker(() => show(scene), host.play);
  const finishArranging = () => host.play(arrangement(scene, stage.poses));
  const keepArrangement = () => {
    arranged = [...stage.poses];
  };
  const placing = new Placing(stage, keepArrangement, finishArranging, explain);
  const arrangingBar = html(
    "div",
    { class: "bar arranging" },
    button("put-back", gettext("Put back"), () => {
      arranged = null;
      show(scene);
    }),
    button("primary ready", gettext("Ready"), finishArranging),
    html(
      "p",
      { class: "keys" },
      gettext("Keys: 0 to 4 pick a piece, the arrows move it, Enter ends."),
    ),
  );
  set(stage.pitch, { role: "img", "aria-label": gettext("The pitch") });
  root.append(
    html(
      "div",
      { class: "layout" },
      stage.element,
      aiming.panel,
      picker.element,
      aiming.bar,
      arrangingBar,
    ),
  );

  /** @param {Scene<View>} shown */
  function offer({ view, seat }) {
    const arranging = seat !== null && view.phase === "arrange";
    aiming.offer(view, view.phase === "play" || atSetPlay(view) ? seat : null);
    const { circle } = view.pitch;
    placing.offer(
      arranging ? { view, bodies: bodiesOf(view, seat), keepOut: circle, turning: false } : null,
    );
    aiming.bar.hidden = arranging || (seat !== null && view.line_ups !== null);
    arrangingBar.hidden = !arranging;
  }

  function endRelease() {
    released?.abort();
    released = null;
    stage.mark("struck", []);
  }

  /** @param {Scene<View>} next */
  function show(next) {
    scene = next;
    playing = false;
    if (next.pending && released) return;
    endRelease();
    aiming.face(scene);
    const { view, seat, pending, viewer } = scene;
    if (seat !== null && scene.decision !== decision) {
      decision = scene.decision;
      picker.choice = arranged = null;
      aiming.reset();
    }
    const deciding = seat !== null || pending !== null;
    picker.offer(view, seat);
    stage.draw(withOwnLineUp(scene, deciding ? picker.choice : null), scene.bottom);
    stage.stamp("");
    if (deciding && view.phase === "arrange") {
      arranged?.forEach((pose, body) => {
        stage.put(body, pose);
      });
    }
    if (trailedTo !== `${view.flicks}:${scene.bottom}`) stage.trail([]);
    offer(scene);
    const aim = pending && aimOf(view, view.to_move[0], pending);
    if (aim) {
      released = new AbortController();
      release(stage, view, aim, released.signal);
    }
    set(root, { "data-watching": viewer === null });
    if (!pending) host.say(commentary(scene, host.sides));
  }

  return {
    show,
    describe: (move) => describe(move.text),

    mark(marks) {
      stage.advice.replaceChildren(...marks.flatMap((mark) => adviceOn(stage, scene, mark)));
      aiming.advised = marks.map((mark) => advisedAim(scene.view, mark)).find(Boolean) ?? null;
    },

    async animate({ moves, before, after }, signal) {
      const { animation } = moves[0];
      const { call } = after.view;
      const begun = released !== null && !atSetPlay(before.view);
      endRelease();
      playing = true;
      offer(before);
      picker.offer(before.view, null);
      if (before.view.line_ups) return;
      if (animation) {
        const onCall = () => call && host.say(why(call, host.sides));
        await playFlick(stage, { animation, before: before.view, call, onCall, begun }, signal);
        if (signal.aborted) return;
        trailedTo = call ? "" : `${after.view.flicks}:${after.bottom}`;
        if (call) stage.trail([]);
      }
      await slide(stage, posesOf(after.view), signal);
    },
  };
};
