/** The review's alternatives to a move: the better one, or each side's sound mix of orders. */

import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { start } from "./start.js";
import { percent } from "./words.js";

/** @import { Seat } from "../board.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Review } from "./review.js" */

const MIX_LISTED = 6;

/**
 * @param {Explorer} explorer
 * @param {Review["verdict"]} verdict
 */
export function showChoices(explorer, verdict) {
  const panel = find("#choices", HTMLElement);
  const { mix, mark, seat, best } = verdict?.focus ?? {};
  set(panel, { hidden: !mix && !mark });
  if (verdict && mix) {
    const columns = [...verdict.judged]
      .sort((a, b) => a.seat - b.seat)
      .map((judged) => {
        const played = verdict.moves.find((move) => move.seat === judged.seat)?.text ?? "";
        return column(explorer, judged.seat, judged.mix ?? {}, played);
      });
    panel.replaceChildren(
      html("h2", {}, gettext("The sound mix")),
      html(
        "p",
        { class: "hint" },
        gettext("How often a player who cannot be outguessed makes each choice."),
      ),
      html("div", { class: "mixes" }, ...columns),
    );
  } else if (mark && best && seat !== undefined) {
    const show = html("button", { class: "button small" }, gettext("Show the better move"));
    show.onclick = () => {
      explorer.play(seat, best);
      scrollTo({ top: 0 });
    };
    const move = explorer.board.describe({ seat, text: best });
    panel.replaceChildren(
      html("p", { class: "better" }, html("span", { "data-seat": seat }, move), show),
    );
  }
}

/**
 * @param {Explorer} explorer
 * @param {Seat} seat
 * @param {Record<string, number>} mix
 * @param {string} played
 */
function column({ board }, seat, mix, played) {
  const listed = new Set([...Object.keys(mix).slice(0, MIX_LISTED), played]);
  const rows = [...listed].map((text) => {
    const share = mix[text] ?? 0;
    const words = board.describe({ seat, text });
    const label = text === played ? gettext("{move} (played)", { move: words }) : words;
    const row = html(
      "li",
      { class: text === played ? "played" : null },
      html("span", {}, label),
      html("b", {}, percent(share, true)),
    );
    row.style.setProperty("--share", `${100 * share}%`);
    return row;
  });
  return html(
    "div",
    { "data-seat": seat },
    html("b", { class: "side" }, start.sides[seat]),
    html("ul", {}, ...rows),
  );
}
