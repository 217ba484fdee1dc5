/** What every page runs, after its own scripts. */

import "./theme.js";

// Browsers have service workers on HTTPS and localhost alone, and some refuse them in private.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
