/** What every page runs. */

import "./presses.js";
import "./theme.js";

// Browsers have service workers on HTTPS and localhost alone, and some refuse them in private.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
