// The remainders, and the whole pixels that have spilled from them.

const MOST_PIPS = 16;

/** @type {(axis: "x" | "y", moment: Moment) => void} */
function showGauge(axis, { from, whole, left }) {
  const [, track, reading, pixels, speed] = byId(`gauge-${axis}`).children;
  const remainder = from[`c${axis}`], share = clamp(remainder, -0.5, 0.5) * 100;
  const fill = /** @type {HTMLElement} */ (track.firstElementChild);
  fill.style.left = `${50 + Math.min(share, 0)}%`;
  fill.style.right = `${50 - Math.max(share, 0)}%`;
  reading.textContent = `${remainder}`;
  speed.textContent = `v${axis} ${from[`v${axis}`]}`;

  const all = Math.abs(whole[axis]), taken = all - Math.abs(left[axis]);
  /** @type {(_: unknown, pixel: number) => HTMLElement} */
  const pip = (_, pixel) => element("i", "", pixel < taken ? "taken" : "");
  pixels.setAttribute("aria-label", `${taken} of ${all} pixels taken`);
  if (all > MOST_PIPS) pixels.textContent = `${taken} of ${all} px`;
  else pixels.replaceChildren(...Array.from({ length: all }, pip));
}

