/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** Scrolls a map's view so that a point, in fractions of the map, is in its middle.
 * @type {(view: HTMLElement, x: number, y: number) => void} */
function centre(view, x, y) {
  view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
}

/** @type {(pin: HTMLElement) => void} */
function centreOnPin(pin) {
  const [x, y] = ["--x", "--y"].map((name) => Number(pin.style.getPropertyValue(name)) / 10000);
  centre(/** @type {HTMLElement} */ (pin.closest(".view")), x, y);
}

/** A map that is wider than the page gets a small copy of all of it, to move about with.
 * @type {(view: HTMLElement) => void} */
function addOverview(view) {
  const overview = /** @type {HTMLElement} */ (all(".map", view)[0].cloneNode(true));
  const frame = overview.appendChild(document.createElement("div"));
  overview.classList.add("overview");
  overview.setAttribute("aria-hidden", "true");
  for (const pin of all(".pin", overview)) pin.removeAttribute("href");
  frame.className = "window";
  view.before(overview);
  const update = () => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = view;
    overview.hidden = scrollWidth <= clientWidth * 1.05;
    frame.style.left = `${(100 * scrollLeft) / scrollWidth}%`;
    frame.style.top = `${(100 * scrollTop) / scrollHeight}%`;
    frame.style.width = `${(100 * clientWidth) / scrollWidth}%`;
    frame.style.height = `${(100 * clientHeight) / scrollHeight}%`;
  };
  view.addEventListener("scroll", update);
  new ResizeObserver(update).observe(view);
  overview.onpointerdown = overview.onpointermove = (event) => {
    if (event.buttons) centre(view, event.offsetX / overview.clientWidth, event.offsetY / overview.clientHeight);
  };
  update();
}

const marker = document.createElementNS("http://www.w3.org/2000/svg", "circle");
marker.setAttribute("r", "5");
let animation = 0;

/** @type {(number: string | undefined) => void} */
function choose(number) {
  cancelAnimationFrame(animation);
  marker.remove();
  for (const it of all("[data-finding]")) it.classList.toggle("chosen", it.dataset.finding === number);
}

/** Moves the marker along a route, which has a point for each frame. A long one goes faster.
 * @type {(route: SVGPolylineElement, view: HTMLElement) => void} */
function play(route, view) {
  const count = route.points.length;
  const box = /** @type {SVGSVGElement} */ (route.ownerSVGElement).viewBox.baseVal;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const duration = still ? 0 : Math.min(count / 0.06, 6000);
  const start = performance.now();
  route.after(marker);
  const step = () => {
    const part = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    const { x, y } = route.points[Math.floor(part * (count - 1))];
    marker.setAttribute("cx", String(x));
    marker.setAttribute("cy", String(y));
    centre(view, (x - box.x) / box.width, (y - box.y) / box.height);
    if (part < 1) animation = requestAnimationFrame(step);
  };
  step();
}

for (const view of all(".view")) {
  addOverview(view);
  all(".pin", view).slice(0, 1).forEach(centreOnPin);
}
for (const pin of all(".view .pin")) pin.onclick = () => choose(pin.dataset.finding);
for (const card of all(".finding")) {
  const button = card.querySelector("button");
  const [pin] = all(`.view .pin[data-finding="${card.dataset.finding}"]`);
  if (!button) continue;
  button.disabled = !pin;
  button.onclick = () => {
    const view = /** @type {HTMLElement} */ (pin.closest(".view"));
    choose(card.dataset.finding);
    view.scrollIntoView({ block: "center" });
    centreOnPin(pin);
    const route = /** @type {SVGPolylineElement | null} */ (view.querySelector(".chosen polyline"));
    if (route?.points.length) play(route, view);
  };
}
const [shading] = /** @type {HTMLInputElement[]} */ (all("#shading"));
shading.onchange = () => document.body.classList.toggle("plain", !shading.checked);
