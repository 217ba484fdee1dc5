/** Giving a name, tapping a listed one, or asking for one's own back on another phone. */

import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { act, attempt, complain, confirm, follower, named, onNews, part, show } from "./page.js";

/** @import { Entrant, News } from "./news.js" */

const field = find("#name", HTMLInputElement);
const fault = part("name-fault");

/** @type {Map<number, HTMLElement>} A name that is taken keeps its place, so that none slides. */
const listed = new Map();
/** @type {News["notice"]} */
let notice = null;

/** @param {number} number */
async function tap(number) {
  const { news } = follower;
  const name = news?.entrants.find((one) => one.number === number)?.name;
  if (!news || !name) return;
  const hasPlayed = news.round && news.standings.some((row) => row.entrant === number);
  const question = gettext("Are you {name}? This phone takes over those points and games.", {
    name,
  });
  if (hasPlayed && !(await confirm(question, gettext("That is me")))) return;
  act("join", { name }, fault);
}

/** @param {Entrant[]} open */
function showListed(open) {
  for (const { number, name } of open) {
    const button = listed.get(number) ?? html("button", { type: "button", class: "button small" });
    if (button.textContent !== name) button.replaceChildren(named(name));
    if (listed.has(number)) continue;
    button.addEventListener("click", () => tap(number));
    listed.set(number, button);
    part("listed-names").append(button);
  }
  for (const [number, button] of listed) {
    set(button, { disabled: !open.some((one) => one.number === number) });
  }
  show("listed", listed.size && !field.readOnly);
}

onNews((news) => {
  const own = news.entrants.find((entrant) => entrant.number === news.you);
  const outside = news.status !== "over" && !own?.active && !own?.knocking && !news.claiming;
  show("join", outside);
  if (!outside) show("namesake", false);
  const nameless = field.readOnly || (news.notice === "removed" && notice !== "removed");
  if (own) field.value = own.name;
  else if (nameless) field.value = "";
  field.readOnly = Boolean(own);
  notice = news.notice;
  showListed(news.entrants.filter((entrant) => entrant.open));
});

part("join").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const refusal = await attempt("join", { name: field.value });
  show("namesake", refusal?.code === "name-taken");
  if (refusal) complain(refusal, fault);
  else fault.textContent = "";
});

field.addEventListener("input", () => show("namesake", false));
part("claim").addEventListener("click", () => act("claim", { name: field.value }, fault));
