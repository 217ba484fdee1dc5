/** Puts away the note that offers a lesson. */

import { find } from "../dom.js";
import { remember } from "../preferences.js";

const offer = find(".lesson-offer", HTMLElement);

find("button", HTMLElement, offer).onclick = () => {
  remember("known", offer.dataset.subject ?? "");
  offer.remove();
};
