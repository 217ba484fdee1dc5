/** The cards: their names, their pictures, and an element that can be turned over. */

import { html, svg } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";

export const ACTIONS = ["run", "longrun", "pass", "longpass", "stay"];
export const DIRECTIONS = ["left", "up", "down", "right"];
export const SIGNS = ["rock", "paper", "scissors"];

const RUNNER =
  "M19 14l-4 10l7 4l-2 8M15 24l-3 6l-7 1M9 18l5-4h5l4 6h6M25 7a3 3 0 1 1-6 0a3 3 0 1 1 6 0";
const BALL = "M36 26a6.5 6.5 0 1 1-13 0a6.5 6.5 0 1 1 13 0M29.5 24.5l1.5 2.5h-3z";
const ARROW = "M20 35V7M9 18L20 6l11 12";

/**
 * Each picture is a line drawing in a square of 40. `spaces` is how far the card goes.
 * @type {Record<string, {name: string, picture: string, spaces?: number, turn?: number}>}
 */
const FACES = {
  run: { name: gettext("Run"), picture: RUNNER, spaces: 1 },
  longrun: { name: gettext("Long Run"), picture: `${RUNNER}M2 9h9M0 15h5M1 24h7`, spaces: 2 },
  pass: { name: gettext("Pass"), picture: `${BALL}M4 26h4m4 0h5`, spaces: 3 },
  longpass: {
    name: gettext("Long Pass"),
    picture: `${BALL}M2 32l1-5m1-5l2-5m3-4l4-3m5 0l4 3`,
    spaces: 4,
  },
  stay: {
    name: gettext("Stay"),
    picture: "M20 13v12m-5 11l5-11l5 11M12 24l2-9h12l2 9M23 7a3 3 0 1 1-6 0a3 3 0 1 1 6 0M8 37h24",
  },
  up: { name: gettext("Up"), picture: ARROW, turn: 0 },
  right: { name: gettext("Right"), picture: ARROW, turn: 90 },
  down: { name: gettext("Down"), picture: ARROW, turn: 180 },
  left: { name: gettext("Left"), picture: ARROW, turn: 270 },
  rock: {
    name: gettext("Rock"),
    picture: "M4 25l5-12l12-5l11 6l5 13l-8 6H11zM9 13l9 7l14-6M18 20l-2 13",
  },
  paper: {
    name: gettext("Paper"),
    picture: "M9 4h16l7 7v25H9zM25 4v7h7M14 18h13M14 24h13M14 30h8",
  },
  scissors: {
    name: gettext("Scissors"),
    picture:
      "M15 27L30 4M25 27L10 4M17 31a5 5 0 1 1-10 0a5 5 0 1 1 10 0M33 31a5 5 0 1 1-10 0a5 5 0 1 1 10 0",
  },
};

/** @param {string} card */
export function nameOf(card) {
  return FACES[card].name;
}

/**
 * @param {string} card
 * @param {boolean} opposite Its owner sits across the board, so its arrow points the other way.
 */
export function face(card, opposite = false) {
  const { name, picture, spaces, turn } = FACES[card];
  const rotation = turn === undefined ? null : `rotate(${turn + (opposite ? 180 : 0)} 20 20)`;
  const drawing = svg("path", { d: picture, transform: rotation });
  return html(
    "span",
    { class: `face ${ACTIONS.includes(card) ? "action" : "plain"}` },
    html("span", { class: "range", "aria-hidden": "true" }, String(spaces ?? "")),
    svg("svg", { viewBox: "-1 -1 42 42", "aria-hidden": "true" }, drawing),
    html("span", { class: "name" }, name),
  );
}

/**
 * A card on the desk. With a face, `--flip` turns it from face down (0) to face up (1).
 * @param {number} seat
 * @param {HTMLElement} [front]
 */
export function laidCard(seat, front) {
  const back = html("span", { class: "back", "data-seat": seat });
  return html(
    "span",
    { class: front ? "playing-card turning" : "playing-card" },
    back,
    front ?? "",
  );
}
