/**
 * Who this page was made for. Each request names them, and the server refuses it once the browser
 * is signed out or is somebody else's.
 */

import { html } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {{error: string, detail: string}} Problem */

const TOLD = "told-signed-out";

const meta = /** @type {HTMLMetaElement | null} */ (document.querySelector("meta[name=viewer]"));
// Without cookies each request is a new guest's, and the page can still be read.
const viewer = (navigator.cookieEnabled && meta?.content) || "";
const news = new EventTarget();

/** @type {HTMLDialogElement | null} It is there for as long as the viewer is gone. */
let notice = null;

/** @type {Record<string, string>} */
export const viewerHeaders = viewer ? { "Paperpitch-Viewer": viewer } : {};

/**
 * For a socket, a beacon or a download, which can carry no header.
 * @param {string} address
 */
export function asViewer(address) {
  return viewer ? `${address}${address.includes("?") ? "&" : "?"}viewer=${viewer}` : address;
}

/** @param {(cause: string) => void} listener Called when the viewer is signed out or banned. */
export function onSignedOut(listener) {
  news.addEventListener("gone", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * For a socket that closed with 4401. It settles at once if the browser has a new session of the
 * same player. Otherwise the page says what has happened, and it settles if they sign in again.
 */
export async function signedIn() {
  if (await checkViewer()) return;
  await new Promise((resolve) => news.addEventListener("back", resolve, { once: true }));
}

/** Asks the server whether the viewer may still act. With no answer, the last one stands. */
export async function checkViewer() {
  try {
    const response = await fetch("/account/check", { method: "POST", headers: viewerHeaders });
    /** @type {Problem} */
    const problem = await response.json();
    if (response.ok) comeBack();
    else if (["signed-out", "other-player", "banned"].includes(problem.error)) leave(problem);
  } catch {
    // Whoever asked is refused again once the server can be reached, and then asks again.
  }
  return notice === null;
}

/** Shows the notice again, to one who has put it away and then tries to change something. */
export function remind() {
  if (notice && !notice.open) notice.showModal();
}

export function isSignedOut() {
  return notice !== null;
}

/** @param {Problem} problem */
function leave({ error, detail }) {
  if (notice) return;
  const reload = error === "signed-out" ? gettext("Go on as a guest") : gettext("Reload the page");
  const ways = [
    button(gettext("Stay on this page"), () => notice?.close()),
    error !== "banned" && button(reload, () => goTo(null)),
    error === "signed-out" && signInButton(),
  ];
  notice = show(detail, ways);
  news.dispatchEvent(new CustomEvent("gone", { detail }));
}

function comeBack() {
  notice?.remove();
  notice = null;
  news.dispatchEvent(new Event("back"));
}

/** @param {string | null} address Null for this page. The next one need not tell them again. */
function goTo(address) {
  sessionStorage.setItem(TOLD, "true");
  if (address) location.assign(address);
  else location.reload();
}

function signInButton() {
  const next = encodeURIComponent(location.pathname);
  const signIn = () => goTo(`/account?next=${next}`);
  return meta?.hasAttribute("data-accounts") && button(gettext("Sign in"), signIn);
}

/**
 * @param {string} label
 * @param {() => void} press
 */
function button(label, press) {
  return Object.assign(html("button", { class: "button" }, label), { onclick: press });
}

/**
 * @param {string} cause
 * @param {(HTMLElement | false | undefined)[]} offered The last is the likeliest.
 */
function show(cause, offered) {
  const ways = offered.filter((way) => way instanceof HTMLElement);
  ways.at(-1)?.classList.add("primary");
  const dialog = html(
    "dialog",
    { class: "sheet prompt", id: "signed-out", "aria-labelledby": "signed-out-cause" },
    html("h2", { class: "sentence", id: "signed-out-cause" }, cause),
    html("p", { class: "ways" }, ...ways),
  );
  // Boards listen for letters and arrows on the whole page.
  dialog.onkeydown = (event) => event.stopPropagation();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// They may have signed in again in another tab, so as to keep what is on this page.
for (const type of ["focus", "visibilitychange"]) {
  addEventListener(type, () => notice && !document.hidden && checkViewer());
}

if (viewer) {
  const cause = meta?.dataset.signedOut;
  if (cause && !sessionStorage.getItem(TOLD)) {
    const goOn = button(gettext("Go on as a guest"), () => dialog.remove());
    const dialog = show(cause, [goOn, signInButton()]);
  }
  sessionStorage.removeItem(TOLD);
}
