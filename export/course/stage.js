// The whole room as the engine draws it, with the lesson's labels over it as text.

/** @type {(target: HTMLElement, view: Rect, box: Partial<Rect> & Point) => void} */
function placeOnStage({ style }, view, { x, y, w, h }) {
  style.left = `${(100 * (x - view.x)) / view.w}%`;
  style.top = `${(100 * (y - view.y)) / view.h}%`;
  if (w) style.width = `${(100 * w) / view.w}%`;
  if (h) style.height = `${(100 * h) / view.h}%`;
}

/**
 * A label wraps before the next one on its line.
 * @type {(scene: Scene) => void}
 */
function showLabels({ view, labels }) {
  const list = byId("labels");
  while (list.children.length < labels.length) list.append(prose("span", ""));
  labels.forEach(({ x, y, text }, index) => {
    const label = /** @type {HTMLElement} */ (list.children[index]);
    const ends = labels.filter((other) => other.x > x && Math.abs(other.y - y) < 3).map((other) => other.x);
    placeOnStage(label, view, { x, y, w: Math.min(view.x + view.w, ...ends) - x });
    setText(label, text);
  });
}

/** @type {(scene: Scene, frame: Frame, moment: Moment) => void} */
function showStage(scene, { mask }, { place }) {
  const { view, pixels } = scene, canvas = /** @type {HTMLCanvasElement} */ (byId("room"));
  if (canvas.width !== view.w || canvas.height !== view.h) Object.assign(canvas, { width: view.w, height: view.h });
  byId("stage").style.setProperty("--shape", `${view.w / view.h}`);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, view.w, view.h), 0, 0);
  showLabels(scene);
  byId("followed").hidden = !mask.w;
  placeOnStage(byId("followed"), view, { ...mask, x: place.x + mask.x, y: place.y + mask.y });
}

/**
 * The room's pixel under a pointer, or the nearest one.
 * @type {(view: Rect, event: PointerEvent | MouseEvent) => Point}
 */
function pixelUnder(view, { clientX, clientY }) {
  const { left, top, width, height } = byId("room").getBoundingClientRect();
  return {
    x: view.x + clamp(Math.floor(((clientX - left) / width) * view.w), 0, view.w - 1),
    y: view.y + clamp(Math.floor(((clientY - top) / height) * view.h), 0, view.h - 1),
  };
}

