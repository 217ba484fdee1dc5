/** The Card Soccer board. */

import { html } from "/static/js/dom.js";
import { Gestures, whyIdle } from "/static/js/gestures.js";
import { gettext, ngettext } from "/static/js/i18n.js";
import { onKey } from "/static/js/keys.js";
import { Narrator } from "/static/js/narrator.js";
import { noise } from "/static/js/sound.js";
import { adviceOn } from "./advice.js";
import { Draft, partsOf } from "./draft.js";
import { Hand } from "./hand.js";
import { offerPlayers, onActivate, orderMarks, orderTo, placeMarks, planMarks } from "./offers.js";
import { isSame } from "./perspective.js";
import { Piles } from "./piles.js";
import { playOut } from "./playout.js";
import { speech } from "./speech.js";
import { Stage } from "./stage.js";
import { describe, prompt, report } from "./words.js";

/** @import {CreateBoard, Host, Mark, Scene, Step} from "/static/js/board.js" */
/** @import {Tap} from "/static/js/gestures.js" */
/** @import {Parts} from "./draft.js" */
/** @import {Space, View} from "./view.js" */

/** With so few turns left, the count is shown. */
const CLOSING_TURNS = 20;

/** @type {CreateBoard<View>} */
export const createBoard = (root, host) => new CardsBoard(root, host);

/**
 * A player who is being put back stands there at once.
 * @param {Scene<View>} scene
 * @returns {View}
 */
function withPlaced({ view, pending }) {
  const space = view.phase === "place" && pending && view.legal[pending];
  if (!space) return view;
  const players = view.players.map((team) => [...team]);
  const team = players[view.to_move[0]];
  team[team.indexOf(null)] = space;
  return { ...view, players };
}

class CardsBoard {
  describe = describe;
  #host;
  #narrator;
  #stage = new Stage();
  #gestures = new Gestures(this.#stage.element, { tap: (tap) => this.#tap(tap) });
  #piles = new Piles();
  #banner = html("div", { class: "banner", hidden: true });
  #turnsLeft = html("div", { class: "turns-left" });
  #hand = new Hand({
    choose: (step, card) => this.#choose(step, card),
    // After a tie the same signs are on offer again, and one gesture must not play both rounds.
    toss: (sign, click) => this.#gestures.isDeliberate(click) && this.#play(sign),
    lay: () => this.#lay(),
  });
  /** @type {{scene: Scene<View>, draft: Draft, touched: boolean} | undefined} */
  #now;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#host = host;
    const layers = [this.#stage.element, this.#turnsLeft, this.#piles.element, this.#banner];
    const toy = html("div", { class: "toy" }, ...layers);
    root.append(html("div", { class: "desk-top" }, toy, this.#hand.element));
    this.#narrator = new Narrator(root, host.sides, speech);
    for (const figure of this.#stage.figures.flat()) {
      onActivate(figure, () => {
        if (figure.role === "button") this.#choose("player", figure.dataset.player ?? "");
      });
    }
    onKey((event) => this.#press(event));
  }

  /** @param {Scene<View>} scene */
  show(scene) {
    this.#gestures.face(scene);
    const { view, seat } = scene;
    const same = this.#now?.scene.decision === scene.decision;
    if (!this.#now || !same) this.#now = { scene, draft: new Draft(view), touched: false };
    const { draft } = Object.assign(this.#now, { scene });
    draft.view = view;
    if (seat !== null && seat === view.side && view.holder !== null && !this.#now.touched) {
      draft.choose("player", String(view.holder));
    }
    this.#stage.bottom = scene.bottom;
    this.#stage.pose(withPlaced(scene));
    this.#showTrails(view);
    this.#piles.show(scene);
    this.#narrator.show(scene);
    this.#banner.hidden = true;
    const left = view.turn_limit - view.resolved;
    this.#turnsLeft.hidden = left > CLOSING_TURNS || scene.over;
    this.#turnsLeft.textContent = ngettext("{count} turn left", "{count} turns left", left);
    this.#offer();
  }

  /**
   * @param {Step<View>} step
   * @param {AbortSignal} signal
   */
  async animate(step, signal) {
    const { before, after, moves } = step;
    this.show({ ...before, seat: null });
    this.#host.say("");
    this.#stage.trails.replaceChildren();
    if (moves.length > 1) await this.#piles.reveal(after.view.revealed, after.bottom, signal);
    if (signal.aborted) return;
    this.#piles.show(after);
    const shown = { ...before, view: withPlaced(before) };
    await playOut(this.#stage, this.#banner, { ...step, before: shown }, signal);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const scene = this.#now?.scene;
    const drawn = marks.flatMap((mark) => (scene ? adviceOn(scene, mark) : []));
    this.#stage.advice.replaceChildren(...drawn);
  }

  /** @param {View} view */
  #showTrails({ events }) {
    // After a goal everyone has gone back, so arrows would point at nobody.
    const shown = events.some(({ kind }) => kind === "kick-off") ? [] : events;
    const arrows = shown.flatMap(({ start, space, kind, seat }) =>
      start ? [this.#stage.arrow(start, space, `${kind} side-${seat}`)] : [],
    );
    this.#stage.trails.replaceChildren(...arrows);
  }

  /** Shows the choices as they now stand, and says what comes next. */
  #offer() {
    if (!this.#now) return;
    const { scene, draft, touched } = this.#now;
    const { view, seat } = scene;
    const { sides } = this.#host;
    const stage = this.#stage;
    let next = "";
    stage.marks.replaceChildren();
    if (seat === null) {
      stage.offers.replaceChildren();
    } else if (view.phase === "place") {
      stage.offers.replaceChildren(...placeMarks(stage, view, (move) => this.#play(move)));
    } else {
      stage.offers.replaceChildren(...planMarks(stage, draft, view.players[seat]));
      stage.marks.append(...orderMarks(stage, draft, view.players[seat]));
      const toss = gettext("Rock, paper or scissors? The winner gets the ball.");
      next = view.phase === "toss" ? toss : prompt(draft);
    }
    offerPlayers(stage, scene, draft, sides);
    this.#hand.show(scene, draft);
    this.#host.say(touched && next ? next : report(scene, sides, next));
  }

  /** The draft, while the viewer is choosing an order. */
  get #draft() {
    const now = this.#now;
    return now?.scene.seat === null || now?.scene.view.phase !== "orders" ? undefined : now.draft;
  }

  /**
   * @param {keyof Parts} step
   * @param {string} value
   */
  #choose(step, value) {
    const draft = this.#draft;
    if (!draft) return this.#explainWait();
    const refusal = draft.refusal(step, value);
    if (refusal) return this.#host.say(gettext("Not now: {reason}.", { reason: refusal }), true);
    const takenBack = step !== "player" && draft.parts[step] === value;
    draft.choose(step, takenBack ? undefined : value);
    this.#drafted();
  }

  /** @param {string} order */
  #adopt(order) {
    if (!this.#draft) return;
    this.#draft.parts = partsOf(order);
    this.#drafted();
  }

  #drafted() {
    if (this.#now) this.#now.touched = true;
    noise({ frequency: 3200, seconds: 0.04, volume: 0.1 });
    this.#offer();
  }

  /** Says why no order can be given now. */
  #explainWait() {
    if (!this.#now) return;
    const { scene } = this.#now;
    const due = {
      toss: gettext("The toss comes first: pick rock, paper or scissors."),
      place: gettext("Tap a yellow space to bring your player back."),
      orders: "",
      over: "",
    };
    const reason = scene.seat === null ? whyIdle(scene, this.#host.sides) : due[scene.view.phase];
    if (reason) this.#host.say(reason, true);
  }

  /** @param {Tap} tap */
  #tap({ down, up }) {
    const [first, space] = [down, up].map((event) => this.#stage.spaceAt(event));
    const benched = down.target instanceof Element && down.target.closest(".figure[role=button]");
    if (space && isSame(first, space)) return this.#tapSpace(space);
    if (benched) this.#choose("player", benched.getAttribute("data-player") ?? "");
    else if (space && this.#now?.scene.seat !== null) {
      this.#host.say(gettext("That was between two spaces. Tap the one that you mean."), true);
    }
    return false;
  }

  /**
   * Gives the order that ends on a space, or else picks the viewer's player there, or the next one.
   * @param {Space} space
   * @returns {boolean} Whether it made a move or an order.
   */
  #tapSpace(space) {
    if (!this.#now) return false;
    const { view, seat } = this.#now.scene;
    const draft = this.#draft;
    if (seat === null || !draft) {
      const place = Object.keys(view.legal).find((move) => isSame(view.legal[move], space));
      const placing = seat !== null && view.phase === "place" && place !== undefined;
      if (placing) this.#play(place);
      else this.#explainWait();
      return placing;
    }
    const team = view.players[seat];
    const there = [...team.keys()].filter((player) => isSame(team[player], space)).map(String);
    const order = orderTo(draft, space, team);
    if (order && !(order === draft.order && there.length)) {
      this.#adopt(order);
      return true;
    }
    const { player, action, direction } = draft.parts;
    if (action?.includes("pass") && !direction && !there.includes(player ?? "")) {
      this.#host.say(gettext("No pass ends there. Tap a mark, or put the card back."), true);
    } else if (there.length) {
      this.#choose("player", there[(there.indexOf(player ?? "") + 1) % there.length]);
    } else if (player) {
      this.#host.say(gettext("Player {player} cannot reach that space.", { player }), true);
    } else this.#host.say(gettext("Tap one of your players first."), true);
    return false;
  }

  /**
   * A digit picks a player. An arrow runs that way, and again goes further: long run, then passes.
   * @param {KeyboardEvent} event
   */
  #press({ key, repeat }) {
    const draft = this.#draft;
    if (!draft || !/^([0-4]|Arrow.+)$/.test(key)) return false;
    if (repeat) return true;
    if (key.startsWith("Arrow")) this.#steer(draft, key.slice("Arrow".length).toLowerCase());
    else this.#choose("player", key);
    return true;
  }

  /**
   * @param {Draft} draft
   * @param {string} direction
   */
  #steer(draft, direction) {
    const { player } = draft.parts;
    const orders = player ? draft.matching({ player, direction }) : [];
    if (!orders.length) return this.#choose("direction", direction);
    this.#adopt(orders[(orders.indexOf(draft.order ?? "") + 1) % orders.length]);
    this.#hand.layButton.focus();
  }

  #lay() {
    const draft = this.#draft;
    if (!draft) this.#explainWait();
    else if (draft.order) this.#play(draft.order);
    else this.#host.say(prompt(draft), true);
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#now || this.#now.scene.seat === null) return;
    noise({ frequency: 1200, seconds: 0.08 });
    this.#host.play(move);
  }
}
