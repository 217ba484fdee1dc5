/** The new-table form: an opponent, the game's options, and the table's terms. */

import { post, reasonOf } from "./api.js";
import { find, html, set } from "./dom.js";
import { gettext } from "./i18n.js";
import { goToTable } from "./leaving.js";
import { clockOf, OptionsForm } from "./options.js";

const game = document.body.dataset.game ?? "";
const form = find("#new-table", HTMLFormElement);
const fault = find("#fault", HTMLElement);
const start = find("#start", HTMLButtonElement);
const shared = form.querySelector(".with-a-friend");
const stakedOptions = JSON.parse(shared?.getAttribute("data-staked-options") ?? "{}");
const ratedMinimums = JSON.parse(shared?.getAttribute("data-rated-minimums") ?? "{}");

const likePeople = form.querySelector("#like-people");
const peopleOptions = JSON.parse(likePeople?.getAttribute("data-options") ?? "{}");
const levelRatings = JSON.parse(likePeople?.getAttribute("data-ratings") ?? "{}");

const challenge = JSON.parse(
  form.querySelector("#rival")?.getAttribute("data-challenge") ?? "null",
);

const position = form.querySelector("#set-up")?.getAttribute("data-position");

/** @type {Record<string, string>} */
const LEVEL_HINTS = {
  random: gettext("Moves by chance, and may well score against itself."),
  greedy: gettext("Grabs what it can, and never looks ahead."),
  level1: gettext("For a first game."),
  level2: gettext("An easy-going opponent."),
  level3: gettext("Takes some beating."),
  level4: gettext("Punishes most mistakes."),
  level5: gettext("Full strength. Good luck."),
};

const options = new OptionsForm(form, game, {
  onPicture(picture) {
    if (position) return;
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    find("#preview", HTMLElement).replaceChildren(html("img", { src, alt: "" }));
  },
  onFault(reason) {
    fault.textContent = reason;
  },
  otherFault() {
    const { rated, stake } = sharedTerms();
    const needsClock = (rated || stake) && clockOf(form) === "none";
    return needsClock ? gettext("a rated or staked game needs a clock") : "";
  },
});

/** @param {string} name */
function picked(name) {
  return String(new FormData(form).get(name) ?? "");
}

/** The terms that only a game with another person can have. */
function sharedTerms() {
  if (picked("opponent") !== "friend") return {};
  const [listed, rated] = ["listed", "rated"].map((name) => picked(name) !== "");
  return { listed, rated, stake: Number(picked("stake")) };
}

/** @param {string} computer */
function hintFor(computer) {
  if (!(computer in LEVEL_HINTS))
    return gettext("It plays, and errs, as people of that rating do on the usual pitch.");
  const rating = levelRatings[computer];
  const worth = rating ? gettext("On the usual pitch it is rated about {rating}.", { rating }) : "";
  return `${LEVEL_HINTS[computer]} ${worth}`.trim();
}

function showChoices() {
  find("#level-hint", HTMLElement).textContent = hintFor(picked("computer"));
  const { listed, rated, stake } = sharedTerms();
  const inviting = listed ? gettext("Open the table") : gettext("Get a link");
  start.textContent = picked("opponent") === "friend" ? inviting : gettext("Kick off");
  if (challenge) start.textContent = gettext("Send the challenge");
  const isPerson = picked("opponent") === "computer" && picked("computer").startsWith("rating");
  options.fix(stake ? stakedOptions : isPerson ? peopleOptions : {});
  options.rate(rated ? ratedMinimums : {});
}

form.addEventListener("input", showChoices);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  start.disabled = true;
  try {
    const opponent = picked(picked("opponent") === "computer" ? "computer" : "opponent");
    const terms = { clock: clockOf(form), ...sharedTerms() };
    const table = await post("/api/tables", {
      game,
      options: options.checked(),
      opponent,
      ...terms,
      ...(challenge && { challenge }),
      ...(position && { position, seat: picked("seat") ? Number(picked("seat")) : null }),
    });
    goToTable(table.id);
  } catch (error) {
    fault.textContent = reasonOf(error);
    start.disabled = false;
  }
});

addEventListener("pageshow", () => set(start, { disabled: false }));
start.disabled = false;
showChoices();
