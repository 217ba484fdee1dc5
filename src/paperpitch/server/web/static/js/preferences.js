/** A visitor's preferences. They are cookies, so that the server sends each page as it will look. */

const YEAR_SECONDS = 365 * 24 * 3600;

/**
 * @param {"theme" | "known" | "learned"} name
 * @param {string} value An empty one is forgotten.
 */
export function prefer(name, value) {
  const seconds = value ? YEAR_SECONDS : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `paperpitch_${name}=${value}; path=/; samesite=lax; max-age=${seconds}`;
  // Safari keeps that cookie for a week, and the same one for a year if the server sets it.
  if (value) navigator.sendBeacon(`/preferences/${name}?value=${value}`);
}

/**
 * Adds to a list: what needs no lesson offered, or the games whose lesson is finished.
 * @param {"known" | "learned"} name
 * @param {string[]} words
 */
export function remember(name, ...words) {
  const before = document.cookie.match(`paperpitch_${name}=([\\w.]+)`)?.[1].split(".") ?? [];
  const after = new Set([...before, ...words]);
  if (after.size > before.length) prefer(name, [...after].join("."));
}
