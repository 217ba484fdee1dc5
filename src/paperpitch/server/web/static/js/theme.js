/** The dark theme's switches. */

import { prefer } from "./preferences.js";

const page = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const switches = document.querySelectorAll("[data-theme-switch]");

function isDark() {
  return page.dataset.theme ? page.dataset.theme === "dark" : systemIsDark.matches;
}

function show() {
  for (const button of switches) button.setAttribute("aria-pressed", String(isDark()));
  const bar = document.querySelector("meta[name=theme-color]");
  bar?.setAttribute("content", isDark() ? "#352821" : "#b98552");
}

/** Switching to the system's own theme goes back to following the system. */
function toggle() {
  const dark = !isDark();
  const theme = dark === systemIsDark.matches ? "" : dark ? "dark" : "light";
  page.dataset.theme = theme;
  prefer("theme", theme);
  show();
}

for (const button of switches) button.addEventListener("click", toggle);
systemIsDark.addEventListener("change", show);
show();
