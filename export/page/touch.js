// Touch controls: a pad for the four directions, and a button for each other action.

const DIRECTIONS = 4; // the first actions: left, right, up and down

/**
 * The actions that a finger holds. On the pad it goes by direction, so a thumb can roll and hold two.
 * @param {PointerEvent} event @param {boolean} onPad @returns {number[]}
 */
function actionsUnder(event, onPad) {
  if (!onPad) {
    const button = document.elementFromPoint(event.clientX, event.clientY);
    const index = [...element("buttons").children].findIndex((it) => it === button);
    return index < 0 ? [] : [DIRECTIONS + index];
  }
  const pad = element("pad").getBoundingClientRect();
  const dx = event.clientX - pad.left - pad.width / 2, dy = event.clientY - pad.top - pad.height / 2;
  const least = Math.max(pad.width / 10, Math.abs(dx) / 2, Math.abs(dy) / 2);
  return [-dx, dx, -dy, dy].flatMap((push, action) => (push > least ? [action] : []));
}

/** @param {string[]} actions @param {(action: number, down: boolean) => void} send */
function addTouchControls(actions, send) {
  const controls = actions.map((name, index) => {
    const control = document.createElement("div");
    control.dataset.action = name;
    control.setAttribute("role", "button");
    control.setAttribute("aria-label", name);
    if (index >= DIRECTIONS) control.textContent = name;
    return element(index < DIRECTIONS ? "pad" : "buttons").appendChild(control);
  });

  /** @type {Map<number, {onPad: boolean, actions: number[]}>} */
  const fingers = new Map();
  const update = () => {
    const held = [...fingers.values()].flatMap((finger) => finger.actions);
    controls.forEach((control, action) => {
      if (control.classList.contains("held") !== held.includes(action)) send(action, control.classList.toggle("held"));
    });
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    const finger = fingers.get(event.pointerId);
    if (finger) finger.actions = actionsUnder(event, finger.onPad);
    update();
  };
  /** @param {PointerEvent} event */
  const lift = (event) => {
    fingers.delete(event.pointerId);
    update();
  };
  element("touch").addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, { onPad: element("pad").contains(/** @type {Node} */ (event.target)), actions: [] });
    move(event);
  });
  addEventListener("pointermove", move);
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  addEventListener("blur", () => {
    fingers.clear();
    update();
  });

  /** @param {boolean} shown */
  const show = (shown) => {
    element("touch").hidden = !document.body.classList.toggle("touching", shown);
  };
  show(matchMedia("(pointer: coarse)").matches);
  addEventListener("touchstart", () => show(true), true);
  addEventListener("keydown", () => show(false), true);
}

/** @param {number} control the menu's button, full screen's, and then each action's @param {string} words */
function labelControl(control, words) {
  const button = [element("menu"), element("full"), ...element("touch").querySelectorAll("[data-action]")][control];
  if (!button || button.getAttribute("aria-label") === words) return;
  button.setAttribute("aria-label", words);
  if (button.hasAttribute("title")) button.setAttribute("title", words);
  if (button.parentElement === element("buttons")) button.textContent = words;
}
