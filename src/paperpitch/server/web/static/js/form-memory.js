/** Brings a form back as it was left, after Back or a reload. A newly opened one starts afresh. */

const KEY = `paperpitch-form ${location.pathname}${location.search}`;

/** @param {HTMLFormElement} form */
function namedFields(form) {
  const fields = form.querySelectorAll("input[name], select[name]");
  return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...fields]);
}

/**
 * @param {HTMLFormElement} form
 * @param {unknown} extra What its named fields do not hold.
 */
export function rememberForm(form, extra) {
  const values = Object.fromEntries(new FormData(form));
  sessionStorage.setItem(KEY, JSON.stringify({ values, extra }));
}

/**
 * @param {HTMLFormElement} form
 * @returns {any} The `extra` that it was left with, or null if it is new.
 */
export function recallForm(form) {
  const [visit] = performance.getEntriesByType("navigation");
  if (visit instanceof PerformanceNavigationTiming && visit.type === "navigate") {
    sessionStorage.removeItem(KEY);
  }
  const left = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (!left) return null;
  for (const field of namedFields(form)) {
    const value = left.values[field.name];
    if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) {
      field.checked = field.value === value;
    } else if (value !== undefined) field.value = value;
  }
  return left.extra;
}
