// Plays the films of a report. film.c describes their frames.

/** @typedef {{x: number, y: number, box: number[], place: number[], tiles: Int32Array}} Frame */
/** @typedef {{canvas: HTMLCanvasElement, colour: string, w: number, h: number, columns: number, frames: Frame[]}} Side */

const FRAME_MILLISECONDS = 1000 / 60, LONGEST_STEP = 64;

/** @type {(canvas: HTMLCanvasElement, tile: number) => Side} */
function readSide(canvas, tile) {
  const { width: w, height: h } = canvas;
  const columns = Math.ceil(w / tile) + 1, rows = Math.ceil(h / tile) + 1;
  /** @type {Frame[]} */
  const frames = [];
  for (const [x, y, ...rest] of /** @type {number[][]} */ (JSON.parse(canvas.dataset.frames ?? "[]"))) {
    const tiles = new Int32Array(columns * rows), last = frames[frames.length - 1];
    if (last) {
      const across = Math.floor(x / tile) - Math.floor(last.x / tile);
      const down = Math.floor(y / tile) - Math.floor(last.y / tile);
      // What wraps round or falls outside here is among the changes below.
      tiles.forEach((_, cell) => (tiles[cell] = last.tiles[cell + down * columns + across]));
    }
    for (let i = 6; i < rest.length; i += 2) tiles[rest[i]] = rest[i + 1];
    frames.push({ x, y, box: rest.slice(0, 4), place: rest.slice(4, 6), tiles });
  }
  const zoom = Math.ceil(800 / Math.max(w, h));
  Object.assign(canvas, { width: w * zoom, height: h * zoom });
  return { canvas, colour: getComputedStyle(canvas).color, w, h, columns, frames };
}

/** @type {(context: CanvasRenderingContext2D, side: Side) => void} */
function tracePath(context, side) {
  let [lastX, lastY] = [NaN, NaN];
  context.beginPath();
  for (const { box: [left, top, w, h] } of side.frames) {
    const x = w ? left + w / 2 : NaN, y = top + h / 2;
    if (Math.hypot(x - lastX, y - lastY) < LONGEST_STEP) context.lineTo(x, y);
    else context.moveTo(x, y);
    [lastX, lastY] = [x, y];
  }
  context.stroke();
}

/** @type {(side: Side, index: number, sheet: HTMLImageElement, tile: number, marked: Side[]) => void} */
function drawSide(side, index, sheet, tile, marked) {
  const context = /** @type {CanvasRenderingContext2D} */ (side.canvas.getContext("2d"));
  const { x, y, tiles } = side.frames[index];
  const zoom = side.canvas.width / side.w, across = sheet.naturalWidth / tile;
  context.setTransform(zoom, 0, 0, zoom, -x * zoom, -y * zoom);
  context.imageSmoothingEnabled = false;
  tiles.forEach((number, cell) => {
    const left = (Math.floor(x / tile) + (cell % side.columns)) * tile;
    const top = (Math.floor(y / tile) + Math.floor(cell / side.columns)) * tile;
    context.drawImage(sheet, (number % across) * tile, Math.floor(number / across) * tile, tile, tile, left, top, tile, tile);
  });
  // This side's own path goes on top. A dark edge keeps both clear of any art.
  const screenPixel = side.w / Math.max(side.canvas.clientWidth, 1);
  for (const other of [...marked].sort((a, b) => Number(a === side) - Number(b === side))) {
    const [left, top, w, h] = other.frames[index].box;
    for (const [colour, width] of /** @type {[string, number][]} */ ([["#14172a90", 3.5], [other.colour, 2]])) {
      Object.assign(context, { strokeStyle: colour, lineWidth: width * screenPixel, lineJoin: "round" });
      tracePath(context, other);
    }
    // Its own box is faint, so as not to hide the art.
    context.lineWidth = (other === side ? 0.75 : 2) * screenPixel;
    if (w) context.strokeRect(left, top, w, h);
  }
}

// A difference of one pixel is hard to see, so the subject's place is given in figures too.
/** @type {(sides: Side[], index: number) => void} */
function showPlaces(sides, index) {
  const places = sides.map(({ frames }) => {
    const { box, place: [x, y] } = frames[index];
    return box[2] ? `x ${x}, y ${y}` : "not there";
  });
  sides.forEach((side, i) => {
    const text = /** @type {HTMLElement} */ (side.canvas.parentElement?.querySelector("code"));
    text.textContent = text.previousElementSibling?.textContent ? places[i] : "";
    text.classList.toggle("differs", new Set(places).size > 1);
  });
}

/** @type {(film: HTMLElement) => Promise<void>} */
async function startFilm(film) {
  /** @type {(selector: string) => any} */
  const part = (selector) => film.querySelector(selector);
  /** @type {[HTMLImageElement, HTMLInputElement, HTMLInputElement, HTMLElement]} */
  const [sheet, slider, paths, play] = [part(".sheet"), part("[type=range]"), part("[type=checkbox]"), part(".play")];
  const first = Number(film.dataset.first), stop = Number(film.dataset.stop), last = Number(slider.max);
  const tile = Number(film.dataset.tile);
  const sides = [...film.querySelectorAll("canvas")].map((canvas) => readSide(canvas, tile));
  let frame = stop, request = 0, untouched = true;

  /** @type {(to: number) => void} */
  function show(to) {
    frame = Math.max(first, Math.min(to, last));
    slider.value = String(frame);
    part("output").textContent = `frame ${frame}`;
    film.classList.toggle("stopped", frame === stop);
    for (const side of sides) drawSide(side, frame - first, sheet, tile, paths.checked ? sides : []);
    showPlaces(sides, frame - first);
  }

  /** @type {(to: number) => void} */
  function pauseAt(to) {
    cancelAnimationFrame(request);
    request = 0;
    untouched = false;
    play.textContent = "Play";
    show(to);
  }

  // It opens at the stop, so the first play leads up to that. The next goes on from there.
  function start() {
    const from = untouched || frame === last ? first : frame, until = from < stop ? stop : last;
    const began = performance.now();
    const advance = () => {
      const due = from + Math.floor((performance.now() - began) / FRAME_MILLISECONDS);
      if (due >= until) return pauseAt(until);
      request = requestAnimationFrame(advance);
      show(due);
    };
    play.textContent = "Pause";
    advance();
  }

  if (!sheet.complete) await new Promise((loaded) => (sheet.onload = loaded));
  play.onclick = () => (request ? pauseAt(frame) : start());
  slider.oninput = () => pauseAt(Number(slider.value));
  paths.onchange = () => show(frame);
  part(".back").onclick = () => pauseAt(frame - 1);
  part(".forth").onclick = () => pauseAt(frame + 1);
  part(".stop").onclick = () => pauseAt(stop);
  film.style.setProperty("--stop", String((stop - first) / Math.max(last - first, 1)));
  show(stop);
  film.classList.add("ready");
}

// A report may have hundreds, so each is unpacked only as it comes near.
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      startFilm(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "1500px" },
);
document.querySelectorAll(".film").forEach((film) => watcher.observe(film));

document.querySelectorAll("#causes a").forEach((link) =>
  link.addEventListener("click", () => document.querySelector(link.getAttribute("href") ?? "")?.setAttribute("open", "")),
);
