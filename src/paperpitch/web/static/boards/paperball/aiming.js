/** Making a flick or a swing, by thumb, mouse or keys. */

import { html, set, svg } from "../../js/dom.js";
import { marksOf, moveOf, STEPS, snapped } from "./aim.js";
import { path } from "./art.js";
import { Controls } from "./controls.js";
import { across, Loupe, stepped } from "./loupe.js";
import { onDrag, onKey, pullOf } from "./pull.js";
import { atSetPlay, bearing, bodiesOf, nearest, posesOf } from "./view.js";
import { cancelHint } from "./words.js";

/** @import { Seat } from "../../js/board.js" */
/** @import { Aim } from "./aim.js" */
/** @import { Drag } from "./pull.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Point, View } from "./view.js" */

// In pitch units: about a fingertip around a piece's centre.
const GRAB = 5.5;
// Panels cover the player's own goal, unless the piece is farther down the screen than this.
const PANEL_REACH = 0.62;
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
  /** The line and the power have been set by the player. */
  #drawn = false;
  /** @type {{from: Point, to: Point, pulled: boolean} | null} */
  #band = null;
  /** @type {{view: View, seat: Seat} | null} */
  #turn = null;
  #paper = true;
  #fine = localStorage.getItem(FINE_SETTING) === "true";
  #stage;
  #play;
  #controls;
  #loupe = new Loupe((swing) => this.#change({ swing }));
  #abandon;

  /**
   * @param {Stage} stage
   * @param {(move: string) => void} play
   */
  constructor(stage, play) {
    this.#stage = stage;
    this.#play = play;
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
    this.#abandon = onDrag(stage.element, (event) => this.#press(event));
    onKey((event) => this.#turn !== null && this.#key(event.key.toLowerCase(), event.shiftKey));
  }

  /**
   * Starts afresh, or from an aim that is to be adjusted.
   * @param {Aim | null} aim
   */
  reset(aim = null) {
    this.#abandon();
    this.aim = aim;
    this.#drawn = aim !== null;
  }

  /**
   * @param {View} view
   * @param {Seat | null} seat Null if nobody may aim now.
   */
  offer(view, seat) {
    if (seat === null) this.#abandon();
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
  }

  #toggleFine() {
    this.#fine = !this.#fine;
    localStorage.setItem(FINE_SETTING, String(this.#fine));
    this.#show();
  }

  #flick() {
    if (this.#turn && this.aim && this.#drawn) this.#play(moveOf(this.aim));
  }

  #cancel() {
    this.#abandon();
    if (!this.#drawn) this.aim = null;
    this.#drawn = false;
    if (this.#turn) this.offer(this.#turn.view, this.#turn.seat);
  }

  /**
   * A press on an own piece picks it. A pull from there, or from anywhere else, aims the picked one.
   * @param {PointerEvent} down
   * @returns {Drag | null}
   */
  #press(down) {
    if (!this.#turn) return null;
    const { view, seat } = this.#turn;
    const from = this.#stage.under(down);
    const body = nearest(posesOf(view), bodiesOf(view, seat), from, GRAB);
    if (body !== null) this.#change({ body });
    if (!this.aim) return null;
    const band = { from, to: from, pulled: false };
    return {
      move: (event) => {
        const pull = pullOf([down.clientX, down.clientY], [event.clientX, event.clientY]);
        band.to = this.#stage.under(event);
        band.pulled ||= pull !== null;
        if (!band.pulled) return;
        this.#band = band;
        this.#drawn = pull !== null;
        this.#change(pull ? { ...pull, angle: pull.angle + 180 * this.#stage.bottom } : {});
      },
      end: (finished) => {
        this.#band = null;
        if (band.pulled && !finished) this.#drawn = false;
        this.#show();
        if (band.pulled && !this.#fine) this.#flick();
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
      this.#change({ body: own[Number(key)] });
      this.#nudge("angle", 0);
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
    stage.mark("ready", turn ? bodiesOf(turn.view, turn.seat) : []);
    stage.mark("picked", aim ? [aim.body] : []);
    this.#controls.show({
      aim,
      drawn: this.#drawn,
      enabled: turn !== null,
      fine: this.#fine,
      canSwing: this.#paper ? !setPlay : null,
      note: band && !this.#drawn ? cancelHint : "",
    });
    this.#loupe.element.hidden = !aim?.swing || band !== null;
    this.#controls.nudges.hidden = !aim || !this.#drawn || band !== null;
    if (!turn || !aim) return stage.overlay.replaceChildren();
    const pose = setPlay ? turn.view.ball : posesOf(turn.view)[aim.body];
    const low = stage.onScreen(pose)[1] > PANEL_REACH * turn.view.pitch.size[1];
    set(this.panel, { "data-place": low ? "top" : "bottom", "data-seat": turn.seat });
    if (aim.swing) this.#loupe.show(turn.view, aim.piece, pose[2] + 180 * stage.bottom, aim.swing);
    const marks = marksOf(stage, turn.view, aim, this.#drawn);
    set(stage.overlay, { "data-seat": turn.seat }).replaceChildren(...marks, ...this.#bandMarks());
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
