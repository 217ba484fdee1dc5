/**
 * The board of a game that has none of its own: its drawing, and a list of its moves.
 *
 * A part of the drawing with a `data-move` attribute can be tapped. A tap only picks a move, and a
 * button plays it, since nothing is known here of how large or how close together the parts are.
 */

import { html, set } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";

/** @import { CreateBoard, Mark, Scene } from "/static/js/board.js" */

/**
 * `drawing/plain_board.py` adds this to the game's own view. `moves` is null if they cannot be
 * listed.
 * @typedef {{plain_board: {picture: string, moves: string[] | null}}} View
 */

/** @type {CreateBoard<View>} */
export const createBoard = (root, host) => {
  const picture = html("div", { class: "plain-picture", "aria-hidden": "true" });
  const label = { "aria-label": gettext("Your move") };
  const list = html("select", label);
  const typed = html("input", { ...label, autocomplete: "off", autocapitalize: "none" });
  const button = html("button", { class: "button primary" }, gettext("Play"));
  const form = html("form", { class: "plain-controls" }, list, typed, button);
  root.append(html("div", { class: "plain-board" }, picture, form));

  /** @type {Scene<View> | undefined} */
  let shown;
  /** @type {Mark[]} */
  let marks = [];
  const field = () => (list.hidden ? typed : list);

  function highlight() {
    const picked = shown?.pending ?? field().value;
    for (const part of picture.querySelectorAll("[data-move]")) {
      const move = part.getAttribute("data-move");
      const mark = marks.find((one) => one.move === move);
      set(part, { "data-picked": move === picked, "data-mark": mark?.kind });
    }
    button.disabled = shown?.seat === null || !field().value;
  }

  picture.addEventListener("click", ({ target }) => {
    const move =
      target instanceof Element && target.closest("[data-move]")?.getAttribute("data-move");
    if (!move || shown?.seat === null) return;
    field().value = move;
    if (!field().value) host.say(gettext("That move is not legal now."), true);
    highlight();
  });
  form.addEventListener("input", highlight);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!button.disabled) host.play(field().value.trim());
  });

  return {
    show(scene) {
      const { picture: drawing, moves } = scene.view.plain_board;
      const picked = scene.decision === shown?.decision ? field().value : "";
      if (drawing !== shown?.view.plain_board.picture) {
        const parsed = new DOMParser().parseFromString(drawing, "image/svg+xml");
        picture.replaceChildren(parsed.documentElement);
      }
      const prompt = html("option", { value: "" }, gettext("Pick a move"));
      const offered = scene.seat === null && !scene.pending ? [] : (moves ?? []);
      list.replaceChildren(
        prompt,
        ...offered.map((move) => html("option", { translate: "no" }, move)),
      );
      list.hidden = moves === null && scene.seat !== null;
      typed.hidden = !list.hidden;
      field().disabled = scene.seat === null;
      field().value = picked;
      [shown, marks] = [scene, []];
      highlight();
    },
    async animate() {},
    mark(given) {
      marks = given;
      highlight();
    },
  };
};
