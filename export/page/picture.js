// Shows the game's pictures, which the browser enlarges and blends much sooner than WebAssembly can.
// engine/app/window/browser.c calls for it.

/** @param {HTMLElement} canvas @param {boolean} alpha @returns {CanvasRenderingContext2D} */
function penOf(canvas, alpha) {
  return /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (canvas).getContext("2d", { alpha }));
}

/** The room, and the panels that go over it, at their own sizes. */
const layers = [false, true].map((alpha) => penOf(document.createElement("canvas"), alpha));

/** @param {number} rgb */
function clearPicture(rgb) {
  const pen = penOf(element("canvas"), false);
  pen.fillStyle = `#${rgb.toString(16).padStart(6, "0")}`;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

/**
 * @param {number} layer @param {ImageData} image
 * @param {number} x @param {number} y @param {number} scale
 */
function showPicture(layer, image, x, y, scale) {
  const pen = penOf(element("canvas"), false), source = layers[layer].canvas;
  if (source.width !== image.width || source.height !== image.height) {
    source.width = image.width;
    source.height = image.height;
  }
  layers[layer].putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(source, x, y, image.width * scale, image.height * scale);
}
