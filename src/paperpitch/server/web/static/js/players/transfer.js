/** The page that shows a link for going on elsewhere. */

import { copy } from "../clipboard.js";
import { find } from "../dom.js";

const link = find("#link", HTMLInputElement);
link.onfocus = () => link.select();
find("#copy", HTMLElement).onclick = async () => {
  find("#copied", HTMLElement).textContent = await copy(link.value);
};
