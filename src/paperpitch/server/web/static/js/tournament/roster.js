/** The organiser's list of players: adding, renaming, moving and removing. */

import { get } from "../api.js";
import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { patience } from "./news.js";
import {
  act,
  choose,
  complain,
  confirm,
  event,
  faultIn,
  follower,
  named,
  onNews,
  part,
  redraw,
  show,
} from "./page.js";
import { headcount } from "./words.js";

/** @import { Entrant } from "./news.js" */

const dialog = find("#entrant", HTMLDialogElement);
const renamed = find("#entrant-name", HTMLInputElement);
const added = find("#new-name", HTMLInputElement);

/** @type {Entrant | undefined} The one in the dialog, as the dialog shows them. */
let editing;

/** @param {number | undefined} number */
function entrantNumbered(number) {
  return follower.news?.entrants.find((one) => one.number === number);
}

/** @param {Entrant} entrant */
function fillDialog(entrant) {
  editing = entrant;
  const { name, active, joined, open } = entrant;
  const on = follower.news?.status !== "over";
  part("entrant-title").textContent = name;
  const offered = {
    "let-in": !active,
    release: on && active && !open,
    keep: on && joined && open,
    remove: active,
  };
  for (const [action, possible] of Object.entries(offered)) {
    find(`[value=${action}]`, HTMLElement, dialog).hidden = !possible;
  }
}

/** @param {number} number */
async function edit(number) {
  const entrant = entrantNumbered(number);
  if (!entrant) return;
  fillDialog(entrant);
  renamed.value = entrant.name;
  faultIn(dialog).textContent = "";
  const action = await choose(dialog);
  if (action === "remove") remove(number);
  else if (action) act(`entrants/${number}/${action}`, { mark: editing?.mark });
}

/** @param {number} number */
async function remove(number) {
  let removal;
  try {
    removal = await get(`/events/${event}/entrants/${number}/removal`, patience());
  } catch (error) {
    return complain(error);
  }
  const { name, played, forfeits, ends, mark } = removal;
  const question = [
    gettext("Remove {name} from the event?", { name }),
    forfeits && gettext("The game in progress is lost."),
    ends && gettext("The event will then end, since no further round can be paired."),
    played && gettext("Finished games stand, and so does the name, unless you change it."),
  ];
  if (await confirm(question.filter(Boolean).join(" "), gettext("Remove from the event"))) {
    act(`entrants/${number}/remove`, { mark });
  }
}

/** @param {Entrant} entrant */
function tag({ number, name, active, joined, open }) {
  const button = html("button", { id: `entrant-${number}` }, named(name));
  if (!active) button.append(html("small", {}, gettext("out of the event")));
  else if (!joined) button.append(html("small", {}, gettext("no phone yet")));
  else if (open) button.append(html("small", {}, gettext("changing phones")));
  button.addEventListener("click", () => edit(number));
  return html("li", { "data-idle": !active || open }, button);
}

onNews(({ entrants, status }) => {
  const listed = entrants.filter((entrant) => !entrant.knocking);
  part("players-title").textContent = headcount(listed.filter((one) => one.active).length);
  part("players-hint").textContent = listed.length
    ? gettext("Press a name to change it, or to remove the player.")
    : gettext("Names appear here as players join.");
  redraw(part("players"), listed.map(tag));
  show("add", status !== "over");
});

part("add").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const name = added.value;
  const done = await act("entrants", { name }, faultIn(part("add")));
  if (done && added.value === name) added.value = "";
});

find("button", HTMLButtonElement, part("add")).disabled = false;
part("rename").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const body = { name: renamed.value, mark: editing?.mark };
  if (await act(`entrants/${editing?.number}/rename`, body, faultIn(dialog))) dialog.close("");
  else fillDialog(entrantNumbered(editing?.number) ?? /** @type {Entrant} */ (editing));
});
