/** Turning Web Push on and off, in the dialog of `notifications.html`. */

import { post, Refusal, reasonOf } from "./api.js";
import { find } from "./dom.js";
import { gettext } from "./i18n.js";

const dialog = find("#notifications", HTMLDialogElement);
const toggle = find("#notifications-switch", HTMLButtonElement);
const state = find("[role=status]", HTMLElement, dialog);
let subscribed = "subscribed" in dialog.dataset;

/** Why this browser cannot be notified, if it cannot. */
function obstacle() {
  if (!isSecureContext) {
    return gettext("Browsers give notifications only to pages on HTTPS, and this one is not.");
  }
  if ("PushManager" in globalThis && "Notification" in globalThis) return null;
  // Only Safari's engine on an iPhone or an iPad has this property.
  return "standalone" in navigator && navigator.maxTouchPoints > 0
    ? gettext(
        "An iPhone or iPad notifies only apps on its home screen. In Safari, tap Share, then Add to Home Screen. Open the app, and bring your games to it with a code.",
      )
    : gettext("This browser cannot show notifications. Continue in another one to get them.");
}

/** @param {string | null} fault */
function show(fault = obstacle()) {
  const usual = subscribed ? gettext("They are on in this browser.") : "";
  state.textContent = fault ?? usual;
  toggle.hidden = obstacle() !== null;
  toggle.textContent = subscribed ? gettext("Turn them off") : gettext("Turn them on");
}

async function subscribe() {
  // Safari asks only if this comes straight from the tap.
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Refusal(
      gettext("Notifications are refused. Allow them in your browser's settings for this site."),
    );
  }
  let subscription;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    // An older one may be dead, or made for another server's key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const wanted = { userVisibleOnly: true, applicationServerKey: dialog.dataset.key };
    subscription = (await pushManager.subscribe(wanted)).toJSON();
  } catch {
    throw new Refusal(
      gettext("This browser cannot reach its push service. In a private window it has none."),
    );
  }
  await post("/notifications/subscribe", { endpoint: subscription.endpoint, ...subscription.keys });
}

toggle.onclick = async () => {
  toggle.disabled = true;
  try {
    await (subscribed ? post("/notifications/unsubscribe") : subscribe());
    subscribed = !subscribed;
    show();
  } catch (error) {
    show(reasonOf(error));
  }
  toggle.disabled = false;
};

// Boards listen for letters and arrows on the whole page.
dialog.onkeydown = (event) => event.stopPropagation();
for (const button of document.querySelectorAll("[data-notify]")) {
  button.addEventListener("click", () => {
    if (subscribed && Notification.permission !== "granted") subscribed = false;
    show();
    dialog.showModal();
  });
}
