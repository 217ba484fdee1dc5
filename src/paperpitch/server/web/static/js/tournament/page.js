/** What the player's, the organiser's and the projector's pages share. */

import { post, Refusal, reasonOf } from "../api.js";
import { find, html } from "../dom.js";
import { Follower, patience } from "./news.js";
import { countdown } from "./words.js";

/** @import { News } from "./news.js" */

export const root = find("#event", HTMLElement);
export const event = root.dataset.event ?? "";

/** @type {((news: News) => void)[]} */
const listeners = [];

export const follower = new Follower(event, (news) => {
  if (root.dataset.status !== news.status) part("fault").textContent = "";
  root.dataset.status = news.status;
  showTitle(news);
  for (const listener of listeners) listener(news);
  showCountdown();
});
follower.onLine = (online) => show("offline", !online);
follower.onGone = () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  root.hidden = true;
  show("gone", true);
};

/** @param {News} news */
function showTitle({ title }) {
  const { game = "", title: before } = part("title").dataset;
  if (title === before) return;
  part("title").dataset.title = title;
  part("title").replaceChildren(title ? named(title) : game);
  document.title = [title, game, "paperpitch"].filter(Boolean).join(" · ");
}

/** @param {(news: News) => void} listener */
export function onNews(listener) {
  listeners.push(listener);
  if (follower.news) listener(follower.news);
}

/** @param {string} id */
export function part(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @param {string} id
 * @param {unknown} shown
 */
export function show(id, shown) {
  part(id).hidden = !shown;
}

/**
 * Writes the two lines that say how things stand. A screen reader hears only what has changed.
 * @param {string} headline
 * @param {string} line
 */
export function say(headline, line) {
  for (const [id, text] of Object.entries({ headline, line })) {
    if (part(id).textContent !== text) part(id).textContent = text;
  }
}

/** @type {Map<string, Promise<Refusal | null>>} A second press waits for the first one's answer. */
const underWay = new Map();

/**
 * @param {string} action
 * @param {object} body
 * @returns {Promise<Refusal | null>} Null if it was done.
 */
export function attempt(action, body) {
  const key = JSON.stringify([action, body]);
  const answer = underWay.get(key) ?? send(action, body).finally(() => underWay.delete(key));
  underWay.set(key, answer);
  return answer;
}

/**
 * @param {string} action
 * @param {object} body
 */
async function send(action, body) {
  try {
    follower.take(await post(`/events/${event}/${action}`, body, patience()));
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.transient) await follower.refresh();
    return error;
  }
}

/**
 * @param {string} action
 * @param {object} [body]
 * @param {Element} [fault] Where a refusal is written.
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function act(action, body = {}, fault = part("fault")) {
  const refusal = await attempt(action, body);
  if (refusal) complain(refusal, fault);
  else fault.textContent = "";
  return !refusal;
}

/**
 * @param {unknown} error
 * @param {Element} [fault]
 */
export function complain(error, fault = part("fault")) {
  fault.textContent = reasonOf(error);
  fault.scrollIntoView({ block: "nearest" });
}

/** @param {Element} form */
export function faultIn(form) {
  return find(".fault", HTMLElement, form);
}

/**
 * Replaces only the children that differ, so that news never takes the focus or a press away.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function redraw(parent, children) {
  children.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) {
      const focused = old.contains(document.activeElement) && document.activeElement?.id;
      old.replaceWith(child);
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }
  });
  for (const extra of [...parent.children].slice(children.length)) extra.remove();
}

/** @param {string} name */
export function named(name) {
  return html("bdi", { translate: "no" }, name);
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} The value of the button that closed it.
 */
export function choose(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/**
 * @param {string} question
 * @param {string} yes
 */
export async function confirm(question, yes) {
  const dialog = find("#question", HTMLDialogElement);
  part("question-text").textContent = question;
  find("[value=yes]", HTMLElement, dialog).textContent = yes;
  return (await choose(dialog)) === "yes";
}

function showCountdown() {
  part("countdown").textContent = countdown(follower.secondsToRound);
}

setInterval(showCountdown, 250);

for (const form of document.querySelectorAll("form.ask")) {
  form.addEventListener("input", () => faultIn(form).replaceChildren());
}
