/** The Long Line board. */

import { arrowsOf } from "/static/js/compass.js";
import { html, pointIn, set, svg } from "/static/js/dom.js";
import { Gestures, whyIdle } from "/static/js/gestures.js";
import { gettext } from "/static/js/i18n.js";
import { onKey } from "/static/js/keys.js";
import { pause, tween } from "/static/js/motion.js";
import { headingsOf, Narrator, onAssistedPress } from "/static/js/narrator.js";
import { cheer, pen, tone } from "/static/js/sound.js";
import { adviceOn } from "./advice.js";
import { Camera } from "./camera.js";
import * as ink from "./ink.js";
import { KickChoice } from "./kick-choice.js";
import { LineDraft } from "./line-draft.js";
import { explanation, headline } from "./news.js";
import { draftOf, speech } from "./speech.js";
import { between, distance, Layout } from "./view.js";

/** @import {Board, Host, Mark, PlayedMove, Scene, Step} from "/static/js/board.js" */
/** @import {Drag} from "/static/js/gestures.js" */
/** @import {Point, Stroke, View} from "./view.js" */
/** @typedef {LineDraft | KickChoice} Choice */

/** The keys for each direction on the screen, from up, clockwise. */
const KEYS = [
  ["KeyW", "Numpad8", "ArrowUp"],
  ["KeyE", "Numpad9"],
  ["KeyD", "Numpad6", "ArrowRight"],
  ["KeyC", "Numpad3"],
  ["KeyX", "Numpad2", "ArrowDown"],
  ["KeyZ", "Numpad1"],
  ["KeyA", "Numpad4", "ArrowLeft"],
  ["KeyQ", "Numpad7"],
];

/** A quick drag is followed in steps of this many cells, so that it skips no dot. */
const STRIDE = 0.1;

/** @implements {Board<View>} */
class LongLineBoard {
  #sheet = svg("g");
  #marks = svg("g", { class: "marks" });
  #advice = svg("g");
  #ball = svg("g");
  #lens = svg("svg", { class: "lens", tabindex: 0, role: "application" });
  #small = svg("g");
  #map = svg("svg", { class: "map", "aria-hidden": "true" }, this.#small);
  #note = html("p", { class: "note", role: "status" });
  #stamp = html("p", { class: "stamp" });
  #back = html("button", { class: "button back" }, gettext("Erase"));
  #confirm = html("button", { class: "button primary confirm" }, gettext("Confirm"));
  #zoom = html("button", { class: "button zoom" }, gettext("Zoom"));
  /** @type {{scene: Scene<View>, layout: Layout, choice: Choice} | null} */
  #shown = null;
  #bottom = 0;
  /** What the camera last followed, so that a repeated `show` leaves the player's pan alone. */
  #followed = "";
  #camera;
  #gestures;
  #host;
  #narrator;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#host = host;
    const label = gettext("The pitch. Draw with the keys around S, and confirm with Enter.");
    set(this.#lens, { "aria-label": label });
    this.#lens.append(this.#sheet, this.#advice, this.#marks, this.#ball);
    const buttons = [this.#zoom, this.#back, this.#confirm];
    root.append(
      html("div", { class: "window" }, this.#lens, this.#stamp),
      html("div", { class: "controls" }, this.#map, this.#note, ...buttons),
    );
    this.#narrator = new Narrator(root, host.sides, speech);
    const pitch = { x: Number(host.options.width), y: Number(host.options.height) };
    this.#camera = new Camera(this.#lens, this.#map, pitch);
    this.#gestures = new Gestures(this.#lens, {
      tap: ({ up }) => this.#try((choice) => choice.tap(pointIn(this.#lens, up))),
      drag: (down) => this.#drag(pointIn(this.#lens, down)),
      look: (from, to, zoom) => this.#camera.look(from, to, zoom),
    });
    onKey((event) => this.#press(event), this.#lens);
    /** @type {(button: HTMLButtonElement, act: () => void) => void} */
    const wire = (button, act) => {
      button.addEventListener("click", ({ detail }) => {
        act();
        // Enter should then confirm the line, and a disabled button would swallow every key.
        if (detail > 0 || button.disabled) this.#lens.focus({ preventScroll: true });
      });
    };
    wire(this.#back, () => this.#change((choice) => choice.back()));
    wire(this.#confirm, () => this.#play());
    wire(this.#zoom, () => this.#camera.toggle(this.#shown?.layout.reach() ?? []));
  }

  /** @param {Scene<View>} scene */
  show(scene) {
    this.#gestures.face(scene);
    const { view } = scene;
    const layout = new Layout(view, scene.bottom);
    const choice = view.penalty ? new KickChoice(layout, view.penalty) : new LineDraft(layout);
    const same = this.#shown?.scene.decision === scene.decision;
    const kept = same && scene.seat !== null ? this.#shown?.choice.chosen : "";
    choice.chosen = scene.pending ?? kept ?? "";
    this.#shown = { scene, layout, choice };
    this.#bottom = scene.bottom;
    this.#drawSheet(layout);
    this.#drawChoice();
    if (scene.pending) this.#drawSent(scene, layout, scene.pending);
    this.#narrator.show(scene);
    this.#stamp.textContent = "";
    this.#note.textContent = scene.over ? "" : explanation(view, this.#host.sides);
    const position = `${scene.bottom} ${view.ball} ${view.sheet.length} ${scene.over}`;
    if (position !== this.#followed) this.#camera.follow(focusOf(scene, layout));
    this.#followed = position;
  }

  /**
   * @param {Step<View>} step
   * @param {AbortSignal} signal
   */
  async animate({ before, after }, signal) {
    const { last, penalty, outcome } = after.view;
    if (!last) return;
    const layout = new Layout(after.view, after.bottom);
    const stroke = layout.stroke(last);
    this.#gestures.face(null);
    this.#shown = null;
    this.#drawChoice();
    this.#note.textContent = "";
    if (stroke.kick && !before.pending) await this.#camera.glide(stroke.points, signal);
    await this.#trace(stroke, before.pending ? 0 : 0.12 + 0.08 * last.spans.length, signal);
    if (signal.aborted) return;
    set(this.#stamp, { class: `stamp seat-${last.scorer ?? last.seat}` });
    this.#stamp.textContent = headline(after.view);
    if (last.scorer !== null && !outcome) cheer();
    else if (penalty?.why === "stuck" || last.dead_ball) whistle();
    if (this.#stamp.textContent) await pause(penalty ? 0.7 : 1.2, signal);
    if (!signal.aborted) await this.#camera.glide(focusOf(after, layout), signal);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const layout = this.#shown?.layout;
    this.#advice.replaceChildren(
      ...marks.flatMap((mark) => (layout ? adviceOn(layout, mark) : [])),
    );
  }

  /** @param {PlayedMove} move */
  describe({ text }) {
    const arrows = arrowsOf(text.replace("p", ""), this.#bottom);
    return text.startsWith("p") ? gettext("kick {direction}", { direction: arrows }) : arrows;
  }

  /**
   * @param {Stroke} stroke
   * @param {number} seconds
   * @param {AbortSignal} signal
   */
  async #trace(stroke, seconds, signal) {
    if (signal.aborted) return;
    if (stroke.kick) tone({ frequency: 190, to: 70, seconds: 0.14, volume: 0.4 });
    else if (seconds) pen();
    const draw = (/** @type {number} */ progress) =>
      this.#drawStroke({ ...stroke, points: ink.partOf(stroke.points, progress) });
    await tween(seconds, draw, signal);
  }

  /** @param {Stroke} stroke */
  #drawStroke(stroke) {
    this.#marks.replaceChildren(ink.stroke(stroke));
    this.#ball.replaceChildren(ink.ball(stroke.points[stroke.points.length - 1]));
  }

  /**
   * @param {Scene<View>} scene
   * @param {Layout} layout
   * @param {string} move
   */
  #drawSent({ view }, layout, move) {
    const kick = view.penalty?.kicks.find((one) => one.move === move);
    const points = layout.walk(kick?.spans ?? move);
    set(this.#marks, { class: "marks" });
    this.#drawStroke({ seat: view.to_move[0], kick: Boolean(kick), points });
  }

  /** @param {Layout} layout */
  #drawSheet(layout) {
    const strokes = layout.strokes();
    const last = strokes.slice(-1).filter(({ seat }) => seat !== null);
    const latest = last.map(({ points }) => ink.path("latest", points));
    this.#sheet.replaceChildren(...ink.pitch(layout), ...latest, ...strokes.map(ink.stroke));
    this.#small.replaceChildren(this.#sheet.cloneNode(true), ink.disc("here", layout.ball, 0.9));
    this.#ball.replaceChildren(ink.ball(layout.ball));
  }

  #drawChoice() {
    const { scene, choice } = this.#shown ?? {};
    const mine = scene !== undefined && scene.seat !== null;
    const visible = mine || (scene?.view.penalty && !scene.over);
    this.#marks.replaceChildren(...(visible && choice ? choice.marks() : []));
    if (mine) this.#makeButtons(scene.bottom);
    const classes = scene ? `seat-${scene.view.to_move[0]} ${mine ? "" : "waiting"}` : "";
    set(this.#marks, { class: `marks ${classes}` });
    if (scene) this.#back.hidden = this.#confirm.hidden = scene.over || scene.viewer === null;
    this.#back.disabled = !mine || !choice?.chosen;
    this.#confirm.disabled = !mine || !choice?.move;
    this.#host.say(mine && choice ? choice.hint() : "");
  }

  /**
   * Lets a screen reader find and press each span or kick on offer.
   * @param {number} bottom
   */
  #makeButtons(bottom) {
    for (const offer of this.#marks.querySelectorAll("g")) {
      const digit = (offer.dataset.spans ?? offer.dataset.move)?.at(-1);
      if (!digit) continue;
      set(offer, { role: "button", "aria-label": headingsOf(digit, bottom) });
      onAssistedPress(offer, () => this.#change((choice) => choice.steer(digit)));
    }
  }

  /**
   * Applies the player's gesture to the move being chosen, if there is one.
   * @template T
   * @param {(choice: Choice) => T} gesture
   */
  #change(gesture) {
    if (!this.#shown || this.#shown.scene.seat === null) return undefined;
    const { choice, scene } = this.#shown;
    const before = choice.chosen;
    const result = gesture(choice);
    if (choice.chosen !== before) {
      pen();
      this.#drawChoice();
      this.#narrator.say(draftOf(scene, choice.chosen).join(" "));
    }
    return result;
  }

  /**
   * Applies a tap or a key, and tells why if it did nothing.
   * @param {(choice: Choice) => string} gesture Gives that reason.
   */
  #try(gesture) {
    if (!this.#shown) return false;
    const { scene, choice } = this.#shown;
    const before = choice.chosen;
    const reason = this.#change(gesture) ?? whyIdle(scene, this.#host.sides);
    this.#host.say(reason || (scene.seat === null ? "" : choice.hint()), reason !== "");
    return choice.chosen !== before;
  }

  /**
   * A drag from the ball or the draft draws. Any other looks round.
   * @param {Point} start
   * @returns {Drag | null}
   */
  #drag(start) {
    const before = this.#shown?.choice.chosen ?? "";
    if (!this.#change((choice) => choice.grabs(start))) return null;
    let last = start;
    return {
      move: (event) => {
        const point = pointIn(this.#lens, event);
        const strides = Math.max(1, Math.ceil(distance(last, point) / STRIDE));
        this.#change((choice) => {
          for (let at = 0; at <= strides; at++) choice.drag(between(last, point, at / strides));
        });
        last = point;
      },
      release() {},
      cancel: () => this.#change((choice) => Object.assign(choice, { chosen: before })),
    };
  }

  /** @param {KeyboardEvent} event */
  #press({ code, key }) {
    if (!this.#shown || this.#shown.scene.seat === null) return false;
    const { layout, choice } = this.#shown;
    const direction = KEYS.findIndex((codes) => codes.includes(code));
    if (direction >= 0) this.#try(() => choice.steer(layout.digit(direction)));
    else if (key === "Backspace") this.#change(() => choice.back());
    else if (key !== "Enter") return false;
    else if (choice.move) this.#play();
    else this.#host.say(choice.hint(), true);
    return true;
  }

  async #play() {
    const { scene, choice } = this.#shown ?? {};
    if (!scene || scene.seat === null || !choice?.move) return;
    const { move, losing } = choice;
    const question = gettext("That is an own goal. Play it anyway?");
    if (losing && !(await this.#host.confirm(question, gettext("Play it")))) return;
    if (this.#shown?.scene.decision === scene.decision) await this.#host.play(move);
  }
}

/**
 * What the camera follows; once the game is over, nothing, so that it shows the whole sheet.
 * @param {Scene<View>} scene
 * @param {Layout} layout
 * @returns {Point[]}
 */
function focusOf({ over, view }, layout) {
  return over || view.outcome ? [] : layout.reach();
}

function whistle() {
  tone({ frequency: 2300, to: 2500, seconds: 0.4, volume: 0.1 });
}

/** @type {import("/static/js/board.js").CreateBoard<View>} */
export const createBoard = (root, host) => new LongLineBoard(root, host);
