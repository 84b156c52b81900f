// Drawing a case: the room, the learner's box and path, the right ones, and the probe of the moment.

/** @typedef {{pen: CanvasRenderingContext2D, cell: number, dot: number}} ExercisePaper */

/** @type {(paper: ExercisePaper, rect: ExerciseRect, name: string) => void} */
function exerciseFill({ pen, cell, dot }, { x, y, w, h }, name) {
  const size = cell - (cell > 6 * dot ? Math.round(dot) : 0);
  pen.fillStyle = colour(name);
  for (let row = y; row < y + h; row++)
    for (let column = x; column < x + w; column++) pen.fillRect(column * cell, row * cell, size, size);
}

/** @type {(paper: ExercisePaper, rect: ExerciseRect, name: string, dashed?: boolean) => void} */
function exerciseOutline({ pen, cell, dot }, { x, y, w, h }, name, dashed = false) {
  pen.strokeStyle = colour(name);
  pen.lineWidth = 2 * dot;
  pen.setLineDash(dashed ? [5 * dot, 3 * dot] : []);
  pen.strokeRect(x * cell, y * cell, w * cell, h * cell);
  pen.setLineDash([]);
}

/**
 * The pixels of `box` that lie in any of `things`, crossed for those who cannot tell them by colour.
 * @type {(paper: ExercisePaper, box: ExerciseRect, things: ExerciseRect[]) => void}
 */
function exerciseOverlap(paper, box, things) {
  const { pen, cell, dot } = paper;
  pen.strokeStyle = colour("ink");
  pen.lineWidth = dot;
  for (let y = box.y; y < box.y + box.h; y++)
    for (let x = box.x; x < box.x + box.w; x++) {
      if (!things.some((it) => x >= it.x && x < it.x + it.w && y >= it.y && y < it.y + it.h)) continue;
      exerciseFill(paper, { x, y, w: 1, h: 1 }, "overlap");
      pen.beginPath();
      for (const [from, to] of [[0.25, 0.7], [0.7, 0.25]]) {
        pen.moveTo((x + from) * cell, (y + 0.25) * cell);
        pen.lineTo((x + to) * cell, (y + 0.7) * cell);
      }
      pen.stroke();
    }
}

/**
 * Where the box's top left pixel is after each frame: rings for the right path, and dots to fit in them.
 * @type {(paper: ExercisePaper, path: number[][], name: string, rings: boolean) => void}
 */
function exercisePath({ pen, cell, dot }, path, name, rings) {
  const points = path.map(([x, y]) => [(x + 0.5) * cell - dot / 2, (y + 0.5) * cell - dot / 2]);
  pen.strokeStyle = pen.fillStyle = colour(name);
  pen.lineWidth = dot;
  pen.globalAlpha = 0.45;
  pen.beginPath();
  for (const [u, v] of points) pen.lineTo(u, v);
  pen.stroke();
  pen.globalAlpha = 1;
  pen.lineWidth = 1.25 * dot;
  for (const [u, v] of points) {
    pen.beginPath();
    pen.arc(u, v, cell * (rings ? 0.42 : 0.22), 0, 2 * Math.PI);
    if (rings) pen.stroke();
    else pen.fill();
  }
}

/** @type {(paper: ExercisePaper, room: {w: number, h: number}) => void} */
function exerciseRulers({ pen, cell, dot }, room) {
  pen.font = `${10 * dot}px ${colour("mono")}`;
  pen.fillStyle = colour("dim");
  pen.textBaseline = "middle";
  pen.textAlign = "center";
  for (let x = 0; x < room.w; x += 5) pen.fillText(`${x}`, (x + 0.5) * cell, -7 * dot);
  pen.textAlign = "right";
  for (let y = 0; y < room.h; y += 5) pen.fillText(`${y}`, -4 * dot, (y + 0.5) * cell);
}

/** @type {(canvas: HTMLCanvasElement, room: {w: number, h: number}) => ExercisePaper} */
function exercisePaper(canvas, room) {
  const dot = window.devicePixelRatio, left = Math.ceil(18 * dot), top = Math.ceil(15 * dot);
  canvas.width = Math.round(canvas.clientWidth * dot);
  canvas.height = Math.round(canvas.clientHeight * dot);
  const cell = Math.max(1, Math.floor(Math.min((canvas.width - left) / room.w, (canvas.height - top) / room.h)));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.translate(Math.round((canvas.width + left - cell * room.w) / 2), Math.round((canvas.height + top - cell * room.h) / 2));
  return { pen, cell, dot };
}

/** @type {(canvas: HTMLCanvasElement, run: ExerciseRun, moment: ExerciseMoment) => void} */
function exerciseDraw(canvas, run, { frame, values, probe }) {
  const paper = exercisePaper(canvas, run.room), { pen, cell } = paper;
  /** @type {(at: number[]) => ExerciseRect} */
  const boxAt = ([x, y]) => ({ x, y, ...run.box });
  /** @type {(at: number[]) => ExerciseRect[]} */
  const liftsAt = (at) => run.lifts.map((lift) => ({ ...lift, x: at[7], y: at[8] }));
  const lifts = liftsAt(values), solids = [...run.walls, ...lifts];
  const right = run.right[Math.min(frame, run.right.length - 1)];

  exerciseRulers(paper, run.room);
  pen.beginPath();
  pen.rect(0, 0, run.room.w * cell, run.room.h * cell);
  pen.clip();
  exerciseFill(paper, { x: 0, y: 0, ...run.room }, "empty");
  for (const wall of run.walls) exerciseFill(paper, wall, "solid");
  for (const ledge of run.ledges) exerciseFill(paper, ledge, "oneway");
  for (const lift of lifts) exerciseFill(paper, lift, "other");
  pen.globalAlpha = 0.9;
  exerciseFill(paper, boxAt(values), "body");
  pen.globalAlpha = 1;
  exerciseOverlap(paper, boxAt(values), solids);
  exercisePath(paper, run.right, "step", true);
  exercisePath(paper, run.taken.slice(0, frame + Number(values === run.taken[frame])), "probed", false);
  if (values === run.taken[frame]) {
    exerciseOutline(paper, boxAt(right), "step", true);
    for (const lift of liftsAt(right))
      if (lift.x !== values[7] || lift.y !== values[8]) exerciseOutline(paper, lift, "step", true);
  }
  if (!probe?.place) return;
  const asked = { ...probe.place, ...run.box };
  exerciseOverlap(paper, asked, probe.name === "ledge" ? run.ledges : probe.name === "lift" ? lifts : solids);
  exerciseOutline(paper, asked, "lit");
}
