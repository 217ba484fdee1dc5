/**
 * The analysis board, with a review if the page has one. `start` has the `tree`, and may have:
 * `review`, its id; `quick`, if that had less search; `seats`, those that the visitor played;
 * `level`, their computer opponent's; `path` or `at_end`, where to begin; `side`, the seat at the
 * bottom; `savedId` and `version`, of the visitor's own saved analysis; and `saved`, that analysis's
 * tree, where `tree` is the game under review. The query may give the `move` to begin at.
 */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { showChoices } from "./choices.js";
import { Engine } from "./engine.js";
import { Explorer } from "./explorer.js";
import { Keeping } from "./keeping.js";
import { MoveTree } from "./move-tree.js";
import { Openings } from "./openings.js";
import { Retry } from "./retry.js";
import { Review } from "./review.js";
import { Sharing } from "./sharing.js";
import { note, resultOf, start } from "./start.js";

const explorer = new Explorer(start.tree);
const { board, root } = explorer;
const ownSeat = start.seats?.length === 1 ? start.seats[0] : null;
const end = root.onward.at(-1) ?? root;
board.bottom = ownSeat ?? 0;

const review = start.review ? new Review(explorer) : null;
const keeping = new Keeping(explorer, new Sharing(explorer));
const moveTree = new MoveTree(explorer);
const engine = new Engine(explorer);
const retry = new Retry(explorer);
if (document.querySelector("#openings")) new Openings(explorer);
const retryButton = find("#retry", HTMLButtonElement);

function showNote() {
  const { frame, mover } = board;
  if (retry.running || explorer.travelling || !frame) return;
  const verdict = review?.verdict;
  const atEnd = explorer.cursor === end && !explorer.drafting;
  const outcome = frame.outcome ?? (atEnd ? start.tree.outcome : null);
  set(retryButton, { hidden: frame.outcome !== null });
  if (verdict) note(verdict.headline, verdict.line, verdict.focus.mark ? "yours" : "calm");
  else if (outcome) note(gettext("The end"), resultOf(outcome), "past");
  else
    note(
      gettext("{side} to play", { side: start.sides[mover ?? frame.to_move[0]] }),
      explorer.said,
    );
}

function showAdvice() {
  if (retry.running || explorer.travelling) return;
  const reviewed = review?.verdict?.marks ?? [];
  const arrows = [engine.pointed, reviewed, engine.advice].find((marks) => marks.length) ?? [];
  board.mark([...engine.ends, ...arrows]);
}

function showScore() {
  const score = board.frame?.views[0].score ?? [0, 0];
  const ordered = board.bottom ? [...score].reverse() : score;
  set(find("#tally", HTMLElement), { hidden: !score.some(Boolean) }).textContent =
    ordered.join(":");
}

/** The ways to take the position itself elsewhere. */
function showPosition() {
  const text = board.frame?.text;
  if (!text) return;
  find("#position-text", HTMLInputElement).value = text;
  for (const link of document.querySelectorAll("[data-with-position]")) {
    const address = link.getAttribute("data-with-position");
    set(link, {
      href: address + text,
      hidden: link.id !== "edit" && board.frame?.outcome !== null,
    });
  }
}

explorer.on("position", showPosition);
explorer.on("position review said", showNote);
explorer.on("position review advice", showAdvice);
explorer.on("position review", () => showChoices(explorer, review?.verdict ?? null));
explorer.on("position", showScore);
explorer.on("halted", () => {
  if (board.failure) note(gettext("This position cannot be shown"), board.failure, "over");
});
explorer.on("review", () => moveTree.draw());
// A move is described as the screen shows it, so the list waits for the board to be turned.
explorer.on("turned", () => {
  explorer.addEventListener("position", () => moveTree.draw(), { once: true });
});

retryButton.onclick = () => retry.begin(ownSeat ?? review?.verdict?.focus.seat ?? board.mover ?? 0);
find("#turn-round", HTMLElement).onclick = () => {
  board.bottom = board.bottom ? 0 : 1;
  explorer.tell("turned");
  explorer.visit(explorer.cursor);
  keeping.turned();
};

if (review) moveTree.faultOf = review.faultOf;
const move = new URLSearchParams(location.search).get("move");
const named = root.onward.find((node) => move && node.history.length === Number(move));
const left = keeping.restore();
explorer.tell("turned");
explorer
  .visit(named ?? left ?? (review || start.at_end ? end : root))
  .then(() => review?.follow(!named && !left));
