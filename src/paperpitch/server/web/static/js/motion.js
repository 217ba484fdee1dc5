/** Animation by the clock, so that it takes the same time at any frame rate. */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Calls `draw` every frame with a share of the time that runs from 0 to exactly 1; for those who
 * ask for reduced motion, with 1 alone. An abort ends it at once, with no further call.
 * @param {number} seconds
 * @param {(progress: number) => void} draw
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function tween(seconds, draw, signal) {
  return new Promise((resolve) => {
    const start = performance.now();
    const finish = () => {
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const frame = () => {
      if (signal?.aborted) return finish();
      const elapsed = (performance.now() - start) / 1000;
      const progress = reduced.matches || elapsed >= seconds ? 1 : elapsed / seconds;
      draw(progress);
      if (progress < 1) requestAnimationFrame(frame);
      else finish();
    };
    signal?.addEventListener("abort", finish);
    frame();
  });
}

/**
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 */
export function pause(seconds, signal) {
  return tween(seconds, () => {}, signal);
}

/** @param {number} progress */
export function easeOut(progress) {
  return 1 - (1 - progress) ** 3;
}
