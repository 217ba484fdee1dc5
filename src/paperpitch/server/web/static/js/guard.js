/**
 * Runs inline, before anything else, so it is written for any browser. It stops one that is older
 * than the floor before a seat is taken, and tells of a script or a style that did not arrive.
 */

// biome-ignore-all lint: old browsers must be able to parse this
(function () {
  var words = /** @type {HTMLElement} */ (document.currentScript).dataset;

  /** @param {string | undefined} text */
  function notice(text) {
    var note = document.createElement("p");
    note.setAttribute("role", "alert");
    note.style.cssText =
      "position:fixed;z-index:9;top:0;left:0;right:0;margin:0;padding:24px;" +
      "background:#fff3b8;color:#222;font:18px/1.5 sans-serif";
    note.textContent = text || "";
    return note;
  }

  // These came with Safari 16.5 and Chrome 112, and with Firefox 128.
  var nests = window.CSS && CSS.supports("selector(&)");
  if (!nests || !CSS.registerProperty) {
    // All the rest of the page becomes hidden text, so none of its scripts runs.
    document.write("<plaintext hidden>");
    document.body.appendChild(notice(words.tooOld)).id = "too-old";
    return;
  }

  /** @param {Event} event */
  function onError(event) {
    var part = event.target;
    if (!(part instanceof Element && part.matches("script, link[rel=stylesheet]"))) return;
    removeEventListener("error", onError, true);
    var note = notice(words.incomplete);
    note.id = "incomplete";
    note.onclick = function () {
      location.reload();
    };
    document.documentElement.appendChild(note);
  }
  addEventListener("error", onError, true);
})();
