// The magnified grid.

/**
 * The grid's first pixel on one axis. It holds still through a frame for as long as the mask
 * stays on it. Of a mask that does not fit, it shows the part around `focus`.
 * @type {(middle: number, start: number, size: number, focus: number, cells: number) => number}
 */
function gridStart(middle, start, size, focus, cells) {
  if (size + 4 > cells) return Math.floor(focus - cells / 2);
  return clamp(Math.floor(middle - cells / 2), start + size + 2 - cells, start - 2);
}

/** @type {(frame: Frame, moment: Moment, overlap: Picture) => Point} */
function topLeft({ room, mask, columns, rows }, { place, from }, overlap) {
  const x = place.x + mask.x, y = place.y + mask.y, hit = overlap.values.lastIndexOf(1);
  const focusX = hit >= 0 ? hit % mask.w : ((1 + Math.sign(place.x - from.x)) * mask.w) / 2;
  const focusY = hit >= 0 ? hit / mask.w : place.y < from.y ? 0 : mask.h;
  return {
    x: gridStart(room.x + room.w / 2, x, mask.w, x + focusX, columns),
    y: gridStart(room.y + room.h / 2, y, mask.h, y + focusY, rows),
  };
}

/**
 * @typedef {object} Paper
 * @property {CanvasRenderingContext2D} pen
 * @property {Frame} frame
 * @property {Point} first the room's pixel in the top left cell
 * @property {Point} inset where that cell is on the canvas
 * @property {number} cell its size there
 * @property {number} dot the size of a CSS pixel
 * @property {(Point & {w: number})[]} tags where names have been put
 */

/** @type {(paper: Paper, visit: (x: number, y: number, u: number, v: number) => void) => void} */
function eachCell({ frame, first, inset, cell }, visit) {
  for (let row = 0; row < frame.rows; row++)
    for (let column = 0; column < frame.columns; column++)
      visit(first.x + column, first.y + row, inset.x + column * cell, inset.y + row * cell);
}

/** @type {(paper: Paper, name: string, test: (x: number, y: number) => unknown) => void} */
function fillCells(paper, name, test) {
  const size = paper.cell - (paper.cell > 4 ? Math.round(paper.dot) : 0);
  paper.pen.fillStyle = colour(name);
  eachCell(paper, (x, y, u, v) => test(x, y) && paper.pen.fillRect(u, v, size, size));
}

/** @type {(paper: Paper, name: string, test: (x: number, y: number) => unknown) => void} */
function outlineCells(paper, name, test) {
  const { pen, cell } = paper, width = Math.round(2 * paper.dot), half = Math.ceil(width / 2);
  pen.fillStyle = colour(name);
  eachCell(paper, (x, y, u, v) => {
    if (!test(x, y)) return;
    if (!test(x - 1, y)) pen.fillRect(u - half, v - half, width, cell + width);
    if (!test(x + 1, y)) pen.fillRect(u - half + cell, v - half, width, cell + width);
    if (!test(x, y - 1)) pen.fillRect(u - half, v - half, cell + width, width);
    if (!test(x, y + 1)) pen.fillRect(u - half, v - half + cell, cell + width, width);
  });
}

/**
 * Crosses mark an overlap too, for those who cannot tell it by its colour.
 * @type {(paper: Paper, test: (x: number, y: number) => unknown) => void}
 */
function crossCells(paper, test) {
  const { pen, cell, dot } = paper, near = cell * 0.28 - dot / 2, far = cell * 0.72 - dot / 2;
  if (cell < 8 * dot) return;
  pen.strokeStyle = colour("ink");
  pen.lineWidth = 1.5 * dot;
  pen.beginPath();
  eachCell(paper, (x, y, u, v) => {
    if (!test(x, y)) return;
    pen.moveTo(u + near, v + near);
    pen.lineTo(u + far, v + far);
    pen.moveTo(u + far, v + near);
    pen.lineTo(u + near, v + far);
  });
  pen.stroke();
}

/** @type {(paper: Paper, origin: Point) => void} */
function markOrigin(paper, origin) {
  const { pen, cell, dot } = paper, middle = (cell - dot) / 2;
  pen.fillStyle = colour("lit");
  pen.beginPath();
  eachCell(paper, (x, y, u, v) => {
    if (x === origin.x && y === origin.y)
      pen.arc(u + middle, v + middle, Math.max(cell / 5, 2 * dot), 0, 2 * Math.PI);
  });
  pen.fill();
}

/** @type {(paper: Paper) => void} */
function drawRulers({ pen, frame, first, inset, cell, dot }) {
  const widest = pen.measureText(`${-Math.abs(first.x) - frame.columns}`).width + 8 * dot;
  const every = [5, 10, 20, 50].find((step) => step * cell > widest) ?? 100;
  const right = inset.x + frame.columns * cell;
  pen.fillStyle = colour("dim");
  pen.textAlign = "center";
  for (let column = 0; column < frame.columns; column++) {
    const u = inset.x + (column + 0.5) * cell, text = `${first.x + column}`;
    if ((first.x + column) % every === 0 && u + pen.measureText(text).width / 2 <= right)
      pen.fillText(text, u, inset.y - 8 * dot);
  }
  pen.textAlign = "right";
  for (let row = 0; row < frame.rows; row++)
    if ((first.y + row) % every === 0)
      pen.fillText(`${first.y + row}`, inset.x - 5 * dot, inset.y + (row + 0.5) * cell);
}

/**
 * From the room's coordinates to the canvas's.
 * @type {(paper: Paper, point: Point) => Point}
 */
function onPaper({ first, inset, cell }, { x, y }) {
  return { x: inset.x + (x - first.x) * cell, y: inset.y + (y - first.y) * cell };
}

/**
 * A name on a dark plate, kept on the canvas and off the other names.
 * @type {(paper: Paper, name: string, text: string, at: Point) => void}
 */
function drawTag({ pen, dot, inset, tags }, name, text, at) {
  const shown = text.length > 24 ? `${text.slice(0, 23)}…` : text;
  const w = pen.measureText(shown).width + 8 * dot, h = 16 * dot;
  const places = [0, 1, -1, 2, -2].map((shift) => ({
    x: clamp(at.x + (shift * 0.6 - 0.5) * w, inset.x, pen.canvas.width - w),
    y: clamp(at.y - h / 2, inset.y, pen.canvas.height - h),
  }));
  const { x, y } = places.find(({ x, y }) => tags.every((tag) => x >= tag.x + tag.w || tag.x >= x + w || Math.abs(y - tag.y) >= h)) ?? places[0];
  tags.push({ x, y, w });
  pen.fillStyle = colour("night");
  pen.fillRect(x, y, w, h);
  pen.fillStyle = colour(name);
  pen.textAlign = "center";
  pen.fillText(shown, x + w / 2, y + h / 2);
}

/** @type {(point: Point, way: Point, distance: number) => Point} */
function along(point, way, distance) {
  const share = distance / (Math.hypot(way.x, way.y) || 1);
  return { x: point.x + way.x * share, y: point.y + way.y * share };
}

/** @type {(paper: Paper, name: string, tail: Point, tip: Point) => void} */
function drawArrow({ pen, dot }, name, tail, tip) {
  const way = { x: tip.x - tail.x, y: tip.y - tail.y }, neck = along(tip, way, -7 * dot);
  pen.beginPath();
  for (const end of [tail, ...[-4, 4].map((side) => along(neck, { x: -way.y, y: way.x }, side * dot))]) {
    pen.moveTo(tip.x, tip.y);
    pen.lineTo(end.x, end.y);
  }
  pen.lineCap = "round";
  for (const [ink, width] of /** @type {const} */ ([["night", 5], [name, 2.5]])) {
    pen.strokeStyle = colour(ink);
    pen.lineWidth = width * dot;
    pen.stroke();
  }
}

/**
 * Names a block in the middle of what shows of it, with the way that it went.
 * @type {(paper: Paper, block: Block, acts: boolean) => void}
 */
function nameBlock(paper, { name, went, picture }, acts) {
  const { first, frame, dot } = paper, ink = acts ? "lit" : "ink";
  const left = Math.max(picture.x, first.x), right = Math.min(picture.x + picture.w, first.x + frame.columns);
  const top = Math.max(picture.y, first.y), bottom = Math.min(picture.y + picture.h, first.y + frame.rows);
  if (left >= right || top >= bottom) return;
  const middle = onPaper(paper, { x: (left + right) / 2, y: (top + bottom) / 2 });
  const below = { x: middle.x, y: middle.y + 12 * dot }, moves = went.x || went.y;
  if (acts) outlineCells(paper, "lit", (x, y) => pixelOf(picture, x, y));
  if (moves) drawArrow(paper, ink, along(below, went, -12 * dot), along(below, went, 12 * dot));
  drawTag(paper, ink, name, { x: middle.x, y: middle.y - (moves ? 9 * dot : 0) });
}

/**
 * The two velocities are to one scale.
 * @type {(paper: Paper, bounce: Bounce) => void}
 */
function drawBounce(paper, { point, normal, before, after }) {
  const { cell, dot, frame } = paper, at = onPaper(paper, point), reach = frame.rows * cell * 0.42;
  const [comes, goes] = [before, after].map(({ x, y }) => Math.hypot(x, y)), scale = reach / Math.max(comes, goes);
  const tail = along(at, before, -comes * scale), tip = along(at, after, goes * scale), top = along(at, normal, reach * 1.1);
  drawArrow(paper, "ink", tail, at);
  drawArrow(paper, "lit", at, top);
  if (goes * scale > 8 * dot) drawArrow(paper, "step", at, tip);
  drawTag(paper, "ink", "in", along(tail, before, -10 * dot));
  drawTag(paper, "lit", "normal", along(top, normal, 12 * dot));
  if (goes * scale > 8 * dot) drawTag(paper, "step", "out", along(along(tip, after, 18 * dot), normal, -6 * dot));
}

/** @type {(canvas: HTMLCanvasElement, frame: Frame, first: Point) => Paper} */
function layOut(canvas, frame, first) {
  const dot = window.devicePixelRatio;
  canvas.width = Math.round(canvas.clientWidth * dot);
  canvas.height = Math.round((canvas.width * 3) / 4);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.font = `${11 * dot}px ${colour("mono")}`;
  pen.textBaseline = "middle";
  const digits = Math.max(3, `${first.y}`.length, `${first.y + frame.rows}`.length);
  const left = Math.ceil(pen.measureText("0".repeat(digits)).width + 6 * dot), top = 16 * dot;
  const room = Math.min((canvas.width - left) / frame.columns, (canvas.height - top) / frame.rows);
  const cell = Math.max(1, Math.floor(room));
  const inset = {
    x: Math.round((canvas.width + left - cell * frame.columns) / 2),
    y: Math.round((canvas.height + top - cell * frame.rows) / 2),
  };
  return { pen, frame, first, inset, cell, dot, tags: [] };
}

/** @type {(canvas: HTMLCanvasElement, frame: Frame, moment: Moment) => void} */
function drawGrid(canvas, frame, moment) {
  const { mask, room } = frame, { place, from, mood } = moment;
  const overlap = readPicture(place.x + mask.x, place.y + mask.y, mask.w, mask.h, moment.overlap);
  const paper = layOut(canvas, frame, topLeft(frame, moment, overlap));
  const moved = mood === "step" || mood === "contact", body = moved ? place : from;
  /** @type {(at: Point) => (x: number, y: number) => number} */
  const maskAt = (at) => (x, y) => pixelOf(mask, x - at.x, y - at.y);

  fillCells(paper, "empty", () => true);
  fillCells(paper, "other", (x, y) => pixelOf(room, x, y) & OTHER);
  fillCells(paper, "solid", (x, y) => pixelOf(room, x, y) & SOLID);
  fillCells(paper, "oneway", (x, y) => pixelOf(room, x, y) === ONEWAY);
  for (const { picture } of frame.blocks) fillCells(paper, "block", (x, y) => pixelOf(picture, x, y));
  paper.pen.globalAlpha = 0.8;
  fillCells(paper, "body", maskAt(body));
  paper.pen.globalAlpha = 1;
  fillCells(paper, "overlap", (x, y) => pixelOf(overlap, x, y));
  crossCells(paper, (x, y) => pixelOf(overlap, x, y));
  if (mood !== "gather" && mood !== "result") outlineCells(paper, moved ? "step" : "probed", maskAt(place));
  if (!mask.w) return;
  markOrigin(paper, place);
  drawRulers(paper);
  for (const block of frame.blocks) nameBlock(paper, block, block.name === moment.block);
  if (moment.bounce) drawBounce(paper, moment.bounce);
}

