// Painting and carving terrain, with a pointer or with the arrow keys.

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/**
 * What the stage's pointer and keys do: "paint", "carve", "play", or "" for choosing whom to follow.
 * @type {(tool: string) => void}
 */
function chooseTool(tool) {
  const brush = "Drag on the scene. Or move the brush with the arrow keys, and press Enter; Shift draws as it moves.";
  /** @type {Record<string, string>} */
  const hints = { paint: brush, carve: brush, play: "The arrow keys run, and Space jumps. Escape stops." };
  byId("stage").dataset.tool = tool;
  byId("stage").tabIndex = tool ? 0 : -1;
  byId("pad").hidden = tool !== "play";
  setText(byId("hint"), hints[tool] ?? "");
  for (const name of Object.keys(hints)) byId(`tool-${name}`).setAttribute("aria-pressed", `${name === tool}`);
  if (tool) byId("stage").focus({ preventScroll: true });
}

/** @type {(lab: Lab) => void} */
function connectBrush({ settings, run, changed }) {
  const stage = byId("stage"), { x, y, w, h } = run.scene.view;
  const paints = () => stage.dataset.tool === "paint" || stage.dataset.tool === "carve";
  let cursor = { x: x + (w >> 1), y: y + (h >> 1) };

  /** @type {(point: Point) => void} */
  function moveTo(point) {
    cursor = point;
    placeOnStage(byId("brush"), run.scene.view, { x: point.x - BRUSH / 2, y: point.y - BRUSH / 2, w: BRUSH, h: BRUSH });
  }

  /** @type {(begins: boolean) => void} */
  function paint(begins) {
    const stroke = settings.strokes[settings.strokes.length - 1];
    const steps = begins || !stroke ? 1 : stepsBetween(stroke.points[stroke.points.length - 1], cursor);
    if (!steps) return;
    if (dabCount(settings.strokes) + steps > MOST_DABS) return announce("That is all the paint there is. Undo or Reset gives it back.");
    if (begins || !stroke) settings.strokes.push({ carves: stage.dataset.tool === "carve", points: [cursor] });
    else stroke.points.push(cursor);
    changed();
  }

  for (const tool of ["paint", "carve"]) byId(`tool-${tool}`).onclick = () => chooseTool(stage.dataset.tool === tool ? "" : tool);
  byId("undo").onclick = () => {
    settings.strokes.pop();
    changed();
  };
  stage.onpointerdown = (event) => {
    if (!paints() || event.button || !event.isPrimary) return;
    stage.setPointerCapture(event.pointerId);
    moveTo(pixelUnder(run.scene.view, event));
    paint(true);
  };
  stage.onpointermove = (event) => {
    if (!paints() || !event.isPrimary) return;
    moveTo(pixelUnder(run.scene.view, event));
    if (stage.hasPointerCapture(event.pointerId)) paint(false);
  };
  stage.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key], { view } = run.scene;
    if (!paints() || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") chooseTool("");
    else if (event.key === "Enter" || event.key === " ") paint(true);
    else if (!way) return;
    event.preventDefault();
    if (!way) return;
    if (event.shiftKey) paint(true);
    moveTo({
      x: clamp(cursor.x + (way.x * BRUSH) / 2, view.x, view.x + view.w - 1),
      y: clamp(cursor.y + (way.y * BRUSH) / 2, view.y, view.y + view.h - 1),
    });
    if (event.shiftKey) paint(false);
  });
  moveTo(cursor);
}

