/** The organiser's list of players: adding, letting in, renaming and removing. */

import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { act, choose, follower, named, onNews, part, redraw, show } from "./page.js";
import { headcount } from "./words.js";

/** @import { Entrant } from "./news.js" */

const dialog = find("#entrant", HTMLDialogElement);
const renamed = find("#entrant-name", HTMLInputElement);
const added = find("#new-name", HTMLInputElement);
let editing = 0;

/** @param {number} number */
async function edit(number) {
  const entrant = follower.news?.entrants.find((one) => one.number === number);
  if (!entrant) return;
  editing = number;
  part("entrant-title").textContent = renamed.value = entrant.name;
  faultIn("rename").textContent = "";
  const offered = { "let-in": !entrant.active, release: entrant.joined, remove: entrant.active };
  for (const [action, possible] of Object.entries(offered)) {
    const button = find(`[value=${action}]`, HTMLElement, dialog);
    button.hidden = !possible || follower.news?.status === "over";
  }
  const action = await choose(dialog);
  if (action) act(`entrants/${number}/${action}`);
}

/** @param {string} form */
function faultIn(form) {
  return find(".fault", HTMLElement, part(form));
}

/** @param {Entrant} entrant */
function tag({ number, name, active, joined }) {
  const button = html("button", { id: `entrant-${number}` }, named(name));
  if (!active) button.append(html("small", {}, gettext("out of the event")));
  else if (!joined) button.append(html("small", {}, gettext("no phone yet")));
  button.addEventListener("click", () => edit(number));
  return html("li", { "data-idle": !active || !joined }, button);
}

/** @param {Entrant} entrant */
function knock({ number, name }) {
  const answers = { "let-in": gettext("Let in"), remove: gettext("Turn away") };
  const buttons = Object.entries(answers).map(([action, words], index) => {
    const look = index ? "button small" : "button small primary";
    const button = html("button", { class: look, id: `${action}-${number}` }, words);
    button.addEventListener("click", () => act(`entrants/${number}/${action}`));
    return button;
  });
  return html("li", {}, html("p", {}, gettext("{name} wants to join.", { name })), ...buttons);
}

onNews(({ entrants, status }) => {
  const listed = entrants.filter((entrant) => !entrant.knocking);
  part("players-title").textContent = headcount(listed.filter((one) => one.active).length);
  part("players-hint").textContent = listed.length
    ? gettext("Press a name to change it, or to remove the player.")
    : gettext("Names appear here as players join.");
  redraw(part("players"), listed.map(tag));
  const knocking = entrants.filter((entrant) => entrant.knocking && status !== "over");
  redraw(part("knocking"), knocking.map(knock));
  show("add", status !== "over");
});

part("add").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  if (await act("entrants", { name: added.value }, faultIn("add"))) added.value = "";
});

find("button", HTMLButtonElement, part("add")).disabled = false;
part("rename").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const name = renamed.value;
  if (await act(`entrants/${editing}/rename`, { name }, faultIn("rename"))) dialog.close("");
});
