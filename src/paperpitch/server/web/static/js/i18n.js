/** The page's language. Pass each message as a literal, so that Babel can extract it. */

/** @typedef {Record<string, string | number>} Values For the message's `{fields}`. */

// The page brings the words of its own scripts, so no module has to wait for them.
const given = document.querySelector("script#words")?.textContent;

/** @type {{messages: Record<string, string[]>, plurals: number[]}} */
const words = given ? JSON.parse(given) : { messages: {}, plurals: [] };

/**
 * @param {string} template
 * @param {Values} values
 */
function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (field, name) => String(values[name] ?? field));
}

/**
 * @param {string} message
 * @param {Values} values
 */
export function gettext(message, values = {}) {
  return filled(words.messages[message]?.[0] || message, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Fills `{count}`.
 * @param {Values} values
 */
export function ngettext(one, many, count, values = {}) {
  // The server lists the form for 0 to 199; beyond that only the last two digits matter.
  const form = words.plurals[count < 100 ? count : 100 + (count % 100)];
  return filled(words.messages[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}
