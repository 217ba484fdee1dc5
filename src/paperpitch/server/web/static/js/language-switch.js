/** The buttons of `switches/language.html`. */

import { post, reasonOf } from "./api.js";

for (const button of document.querySelectorAll("[data-language]")) {
  button.addEventListener("click", async () => {
    // If the server cannot be reached, reloading is what tells the visitor so.
    await post(`/language/${button.getAttribute("data-language")}`).catch(reasonOf);
    location.reload();
  });
}
