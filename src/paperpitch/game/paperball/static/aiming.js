/** Making a flick or a swing, by thumb, mouse or keys. */

import { html, set, svg } from "/static/js/dom.js";
import { Gestures } from "/static/js/gestures.js";
import { gettext } from "/static/js/i18n.js";
import { onKey } from "/static/js/keys.js";
import { marksOf, moveOf, STEPS, snapped } from "./aim.js";
import { path } from "./art.js";
import { Controls } from "./controls.js";
import { across, Loupe, stepped } from "./loupe.js";
import { pullOf } from "./pull.js";
import { atSetPlay, bearing, bodiesOf, nearest, posesOf } from "./view.js";
import { cancelHint, lineInWords, swingHint, touchInWords } from "./words.js";

/** @import { Scene, Seat } from "/static/js/board.js" */
/** @import { Drag } from "/static/js/gestures.js" */
/** @import { Aim } from "./aim.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Point, View } from "./view.js" */

/**
 * @typedef {object} Listener
 * @property {(move: string) => void} play
 * @property {(text: string) => void} explain Tells what a gesture did, or why it did nothing.
 * @property {() => void} [onIdleTap] The pitch was tapped while nobody may aim.
 */

const USUAL_POWER = 60;
const FINE_SETTING = "paperball-fine";

/** @type {Record<string, ["angle" | "power" | "touch", number, number]>} A step, and with Shift. */
const NUDGE_KEYS = {
  arrowleft: ["angle", -2, -STEPS.angle],
  arrowright: ["angle", 2, STEPS.angle],
  pageup: ["angle", -30, -30],
  pagedown: ["angle", 30, 30],
  arrowdown: ["power", -5, -STEPS.power],
  arrowup: ["power", 5, STEPS.power],
  a: ["touch", -0.25, -STEPS.touch],
  d: ["touch", 0.25, STEPS.touch],
};

export class Aiming {
  /** @type {Aim | null} */
  aim = null;
  /** @type {Aim | null} The suggested one, which picking its piece twice copies. */
  advised = null;
  /** The touch point was the last thing to be set, so the readout gives that. */
  #touching = false;
  /** The line and the power have been set by the player. */
  #drawn = false;
  /** @type {{from: Point, to: Point} | null} */
  #band = null;
  /** @type {{view: View, seat: Seat} | null} */
  #turn = null;
  #paper = true;
  #fine = localStorage.getItem(FINE_SETTING) === "true";
  #stage;
  #listener;
  #controls;
  #loupe = new Loupe((swing) => this.#change({ swing }));
  #gestures;

  /**
   * @param {Stage} stage
   * @param {Listener} listener
   */
  constructor(stage, listener) {
    this.#stage = stage;
    this.#listener = listener;
    this.#controls = new Controls({
      nudge: (part, by) => this.#nudge(part, by),
      touch: (touch) => this.#change({ touch }),
      swing: () => this.#toggleSwing(),
      fine: () => this.#toggleFine(),
      flick: () => this.#flick(),
      cancel: () => this.#cancel(),
    });
    this.bar = this.#controls.bar;
    this.panel = html("div", { class: "panel" }, this.#loupe.element, this.#controls.nudges);
    this.#gestures = new Gestures(
      stage.pitch,
      { tap: ({ down }) => this.#tap(down), drag: (down) => this.#pull(down) },
      stage.element,
    );
    onKey(
      ({ key, shiftKey }) => this.#turn !== null && this.#key(key.toLowerCase(), shiftKey),
      stage.element,
    );
  }

  /** @param {Scene<View> | null} scene */
  face(scene) {
    this.#gestures.face(scene);
  }

  /**
   * Starts afresh, or from an aim that is to be adjusted.
   * @param {Aim | null} aim
   */
  reset(aim = null) {
    this.#gestures.cancel();
    this.aim = aim;
    this.#touching = false;
    this.#drawn = aim !== null;
  }

  /**
   * @param {View} view
   * @param {Seat | null} seat Null if nobody may aim now.
   */
  offer(view, seat) {
    if (seat === null) this.#gestures.cancel();
    this.#turn = seat === null ? null : { view, seat };
    this.#paper = view.material === "paper";
    if (this.#turn && atSetPlay(view)) this.#change({});
    else this.#show();
  }

  /**
   * Edits the aim. If no piece is picked yet, it is the one nearest the ball.
   * @param {Partial<Aim>} changes
   */
  #change(changes) {
    if (!this.#turn) return;
    const { view, seat } = this.#turn;
    const [poses, own] = [posesOf(view), bodiesOf(view, seat)];
    const setPlay = atSetPlay(view);
    const body =
      changes.body ?? this.aim?.body ?? nearest(poses, own.slice(Number(setPlay)), view.ball);
    const goal = [view.pitch.size[0] / 2, seat ? 0 : view.pitch.size[1]];
    const angle = setPlay ? bearing(view.ball, goal) : bearing(poses[body], view.ball);
    if (body !== this.aim?.body && !setPlay) this.#drawn = false;
    if ("angle" in changes || "power" in changes) this.#touching = false;
    else if ("touch" in changes) this.#touching = !("swing" in changes);
    const usual = { power: USUAL_POWER, touch: 0, swing: null, ...this.aim };
    const line = { angle: this.aim && this.#drawn ? this.aim.angle : angle };
    this.aim = snapped({ ...usual, ...line, ...changes, body, piece: own.indexOf(body) });
    this.#show();
  }

  /**
   * @param {"angle" | "power" | "touch"} part
   * @param {number} by
   */
  #nudge(part, by) {
    this.#change({});
    this.#drawn = true;
    if (this.aim) this.#change({ [part]: this.aim[part] + by });
  }

  #toggleSwing() {
    if (!this.#turn || !this.#paper || atSetPlay(this.#turn.view)) return;
    this.#change({ swing: this.aim?.swing ? null : across([-1, -1]), touch: 0 });
    this.#listener.explain(this.aim?.swing ? swingHint : "");
  }

  #toggleFine() {
    this.#fine = !this.#fine;
    localStorage.setItem(FINE_SETTING, String(this.#fine));
    this.#show();
  }

  #flick() {
    if (this.#turn && this.aim && this.#drawn) this.#listener.play(moveOf(this.aim));
  }

  #cancel() {
    this.#gestures.cancel();
    if (!this.#drawn) this.aim = null;
    this.#drawn = false;
    if (this.#turn) this.offer(this.#turn.view, this.#turn.seat);
  }

  /**
   * Picks a piece. Picking the advised one a second time copies the advice.
   * @param {number} body
   */
  #pick(body) {
    const copied = this.advised?.body === body && this.aim?.body === body ? this.advised : null;
    if (copied) this.reset(copied);
    else this.#change({ body });
    this.#show();
    this.#listener.explain(copied ? gettext("The aim is copied. Press Flick, or adjust it.") : "");
  }

  /** @param {PointerEvent} down */
  #tap(down) {
    if (!this.#turn) {
      this.#listener.onIdleTap?.();
      return false;
    }
    const { view, seat } = this.#turn;
    const body = this.#pieceNear(down);
    if (body !== null) this.#pick(body);
    else if (bodiesOf(view, seat ? 0 : 1).includes(this.#stage.bodyNear(view, down) ?? -1)) {
      this.#listener.explain(gettext("That piece is the other side's. Pick one of yours."));
    } else if (this.aim) {
      const values = { piece: this.aim.piece };
      this.#listener.explain(gettext("To flick piece {piece}, pull back and let go.", values));
    } else this.#listener.explain(gettext("Pull back from one of your pieces and let go."));
    return false;
  }

  /**
   * The mover's piece that a press is on or near. One on the other side's piece is near none.
   * @param {PointerEvent} down
   */
  #pieceNear(down) {
    if (!this.#turn) return null;
    const [{ view, seat }, stage] = [this.#turn, this.#stage];
    const theirs = bodiesOf(view, seat ? 0 : 1).some((body) => stage.isOn(view, down, body));
    return theirs ? null : stage.bodyNear(view, down, bodiesOf(view, seat));
  }

  /**
   * Once a piece is picked, a pull from anywhere aims it, unless it starts right on another.
   * @param {PointerEvent} down
   * @returns {Drag | null}
   */
  #pull(down) {
    if (!this.#turn) return null;
    const near = this.#pieceNear(down);
    const grabbed = near !== null && (!this.aim || this.#stage.isOn(this.#turn.view, down, near));
    const body = grabbed ? near : this.aim?.body;
    if (body === undefined) {
      this.#listener.explain(gettext("Start the pull on one of your pieces, or tap one first."));
      return null;
    }
    const before = { aim: this.aim, drawn: this.#drawn };
    const from = this.#stage.under(down);
    return {
      move: (event) => {
        const pull = pullOf([down.clientX, down.clientY], [event.clientX, event.clientY]);
        if (!pull && !this.#band) return;
        this.#band = { from, to: this.#stage.under(event) };
        if (body !== this.aim?.body) this.#change({ body });
        this.#drawn = pull !== null;
        this.#change(pull ? { ...pull, angle: pull.angle + 180 * this.#stage.bottom } : {});
      },
      release: () => {
        if (!this.#band) return this.#tap(down);
        this.#band = null;
        this.#show();
        if (!this.#fine) this.#flick();
      },
      cancel: () => {
        [this.aim, this.#drawn, this.#band] = [before.aim, before.drawn, null];
        this.#show();
      },
    };
  }

  /**
   * @param {string} key
   * @param {boolean} shift
   */
  #key(key, shift) {
    const own = this.#turn ? bodiesOf(this.#turn.view, this.#turn.seat) : [];
    const swing = this.aim?.swing;
    if (key in NUDGE_KEYS) {
      const [part, step, fineStep] = NUDGE_KEYS[key];
      this.#nudge(part, shift ? fineStep : step);
    } else if (/^\d$/.test(key) && Number(key) < own.length) {
      this.#pick(own[Number(key)]);
      if (!this.#drawn) this.#nudge("angle", 0);
    } else if (key === "enter" || key === " ") {
      if (this.#drawn) this.#flick();
      else this.#nudge("angle", 0);
    } else if (key === "escape") this.#cancel();
    else if (key === "s") this.#toggleSwing();
    else if (swing && (key === "p" || key === "h")) {
      this.#change({ swing: stepped(swing, key === "p" ? "pin" : "hit") });
    } else return false;
    return true;
  }

  #show() {
    const [stage, turn, band] = [this.#stage, this.#turn, this.#band];
    const aim = turn && this.aim;
    const setPlay = turn !== null && atSetPlay(turn.view);
    // A halo shows where a pull picks a piece up, which it does only until one is picked.
    stage.mark("ready", turn && !aim ? bodiesOf(turn.view, turn.seat) : []);
    stage.mark("picked", aim ? [aim.body] : []);
    this.#controls.show({
      aim,
      drawn: this.#drawn,
      enabled: turn !== null,
      fine: this.#fine,
      canSwing: this.#paper ? !setPlay : null,
      readout: this.#readout(aim),
    });
    // The pitch makes room for these, so they must not come or go during a pull.
    if (!band) {
      this.#loupe.element.hidden = !aim?.swing;
      this.#controls.nudges.hidden = !this.#fine && !(aim && this.#drawn);
      const hidden = this.#loupe.element.hidden && this.#controls.nudges.hidden;
      set(this.panel, { hidden, "data-swing": Boolean(aim?.swing), "data-seat": turn?.seat });
    }
    if (!turn || !aim) return stage.overlay.replaceChildren();
    const pose = setPlay ? turn.view.ball : posesOf(turn.view)[aim.body];
    if (aim.swing) this.#loupe.show(turn.view, aim.piece, pose[2] + 180 * stage.bottom, aim.swing);
    const marks = marksOf(stage, turn.view, aim, this.#drawn);
    set(stage.overlay, { "data-seat": turn.seat }).replaceChildren(...marks, ...this.#bandMarks());
  }

  /** @param {Aim | null} aim */
  #readout(aim) {
    if (this.#band && !this.#drawn) return cancelHint;
    return aim && this.#drawn && !this.#touching ? lineInWords(aim) : touchInWords(aim?.touch ?? 0);
  }

  #bandMarks() {
    if (!this.#band) return [];
    const [[x, y], to] = [this.#band.from, this.#band.to].map((point) =>
      this.#stage.onScreen(point),
    );
    const name = this.#drawn ? "anchor" : "anchor cancelling";
    return [path("band", `M${x} ${y}L${to}`), svg("circle", { class: name, cx: x, cy: y, r: 1.2 })];
  }
}
