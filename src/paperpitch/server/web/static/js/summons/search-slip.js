/** Shows a running search on a page other than the lobby. Beside a board it folds into a tool. */

import { html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { addToDock, closeButton, icon, write } from "./dock.js";
import { onSearch, stopSearch } from "./search.js";

const MAGNIFIER = "M10.5 17a6.5 6.5 0 1 0-.01 0M15.5 15.5l5 5";

export function setUpSearchSlip() {
  const toolbar = document.querySelector("#tools, #free-board > header, .practice > header");
  const headline = html("b");
  const line = html("small");
  const stop = html("button", { class: "button small", id: "stop" }, gettext("Stop looking"));
  const words = html("span", { role: "status" }, headline, line);
  const slip = html("div", { class: "slip", id: "seeking", hidden: true }, words, stop);
  const label = gettext("Looking for an opponent…");
  const named = { title: label, "aria-label": label, "aria-controls": "seeking" };
  const tool = html("button", { id: "searching", ...named }, icon(MAGNIFIER));
  tool.append(html("span", {}, gettext("Looking…")));
  let shown = "";

  /** @param {boolean} open */
  function unfold(open) {
    slip.hidden = !open;
    set(tool, { "aria-expanded": String(open) });
  }

  stop.onclick = stopSearch;
  tool.onclick = () => unfold(Boolean(slip.hidden));
  if (toolbar) slip.append(closeButton(() => unfold(false)));

  onSearch((status) => {
    if (status.stage !== "none" && !slip.isConnected) {
      addToDock(slip);
      toolbar?.append(tool);
    }
    write(headline, status.headline);
    write(line, status.line);
    stop.hidden = status.stage !== "running";
    tool.hidden = status.stage !== "running" && status.stage !== "stopping";
    const now = `${status.stage} ${status.news}`;
    const pressing = status.news || status.stage === "stopping";
    if (now !== shown) unfold(status.stage !== "none" && (!toolbar || pressing));
    shown = now;
  });
}
