/** The board of Paper Soccer. */

import { arrowsOf } from "/static/js/compass.js";
import { html, set } from "/static/js/dom.js";
import { gettext, ngettext } from "/static/js/i18n.js";
import { tween } from "/static/js/motion.js";
import { Narrator } from "/static/js/narrator.js";
import { pen, tone } from "/static/js/sound.js";
import { adviceOn } from "./advice.js";
import { Camera } from "./camera.js";
import { strokesOf } from "./geometry.js";
import { Sheet } from "./sheet.js";
import { speech } from "./speech.js";
import { Steps } from "./steps.js";

/** @import { CreateBoard, Scene } from "/static/js/board.js" */
/** @import { View } from "./geometry.js" */

const STEP_SECONDS = 0.2;
const LONGEST_TURN_SECONDS = 3;

/** @type {Record<string, string>} */
const ENDINGS = {
  goal: gettext("Goal!"),
  "own-goal": gettext("Own goal!"),
  blocked: gettext("Dead end!"),
};

/**
 * @param {Scene<View>} scene
 * @param {[string, string]} sides
 */
function commentary({ view, seat }, sides) {
  const turns = view.path.split(" ");
  if (view.outcome) return ENDINGS[view.outcome.reason];
  if (turns.at(-1)) {
    if (seat !== null) return gettext("Bounce! Step again.");
    return gettext("{side} bounces, and steps again.", { side: sides[view.to_move[0]] });
  }
  if (seat !== null && turns.length <= 2) {
    return gettext("Pick a marked dot, and head for {side}'s goal.", { side: sides[1 - seat] });
  }
  const bounces = (turns.at(-2)?.length ?? 1) - 1;
  if (bounces > 0) {
    const side = sides[turns.length % 2];
    return ngettext("{side} bounced once.", "{side} bounced {count} times.", bounces, {
      side,
    });
  }
  return seat !== null && view.bouncing ? gettext("A diamond bounces: you would step again.") : "";
}

/** @type {CreateBoard<View>} */
export const createBoard = (root, host) => {
  const sheet = new Sheet(host.sides);
  const stamp = html("p", { class: "stamp", "aria-hidden": "true" });
  const label = gettext("The pitch. Step with the keys around S, or with the arrows and Enter.");
  set(sheet.element, { "aria-label": label, role: "application", tabindex: 0 });
  const camera = new Camera(root, sheet, Number(host.options.width), Number(host.options.height));
  root.append(stamp);
  const narrator = new Narrator(root, host.sides, speech);
  /** @type {Scene<View> | undefined} */
  let shown;

  /** @param {string} digit */
  const take = async (digit) => {
    const question = gettext("This step loses the game. Take it anyway?");
    const asked = shown;
    if (asked?.view.losing.includes(digit) && !(await host.confirm(question, gettext("Take it")))) {
      return;
    }
    if (shown?.view.path === asked?.view.path && shown?.seat !== null) host.play(digit);
  };
  const steps = new Steps(sheet, camera, host, take, (text) => narrator.say(text));

  return {
    show(scene) {
      const { outcome } = scene.view;
      // Showing the same position again leaves the view where the player has put it.
      const moved = scene.view.path !== shown?.view.path || scene.bottom !== shown.bottom;
      const wasPending = shown?.pending;
      shown = scene;
      sheet.draw({ ...scene.view, path: scene.view.path + (scene.pending ?? "") }, scene.bottom);
      if (scene.pending && !wasPending) pen();
      if (moved) camera.follow();
      steps.offer(scene);
      narrator.show(scene);
      stamp.textContent = outcome && ENDINGS[outcome.reason];
      set(stamp, { hidden: !outcome, "data-seat": outcome?.winner });
      if (!scene.pending) host.say(commentary(scene, host.sides));
    },

    async animate({ before, after }, signal) {
      const strokes = strokesOf(after.view.path, after.bottom);
      const drawn = before.view.path.replaceAll(" ", "").length;
      const seconds = Math.min(STEP_SECONDS, LONGEST_TURN_SECONDS / (strokes.length - drawn));
      steps.offer(null);
      // The viewer's own step is on the sheet already.
      if (before.pending) return camera.glide(sheet.ball, signal);
      for (let index = drawn; index < strokes.length && !signal.aborted; index++) {
        sheet.drawStrokes(strokes.slice(0, index));
        pen();
        if (strokes[index].turn === strokes[index - 1]?.turn) {
          tone({ frequency: 420, to: 620, seconds: 0.08, volume: 0.1 });
        }
        await Promise.all([
          tween(seconds, (share) => sheet.drawTowards(strokes[index], share), signal),
          camera.glide(strokes[index].to, signal),
        ]);
      }
    },

    mark(marks) {
      sheet.advice.replaceChildren(
        ...marks.flatMap((mark) => (shown ? adviceOn(shown, mark) : [])),
      );
    },

    describe: ({ text }) => arrowsOf(text, shown?.bottom ?? 0),
  };
};
