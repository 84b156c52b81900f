// The page of `explain`: the viewer, on the frames that page.c wrote into it.

/** @type {RawFrame[]} */
const rawFrames = JSON.parse(byId("frames").textContent ?? "");
const textItems = /** @type {HTMLTemplateElement} */ (byId("texts")).content.children;
const allStops = rawFrames.flatMap(stopsOf), firstFrame = rawFrames[0][0];

const pageViewer = openViewer({
  first: firstFrame,
  last: () => firstFrame + rawFrames.length - 1,
  frame: (number) => readFrame(rawFrames[number - firstFrame], (text) => textItems[text].textContent ?? ""),
  stops: () => allStops,
  pace: () => 0,
  shown(frame, moment, playing) {
    byId("name").textContent = frame.name;
    address.set(placeOf(frame, moment), !playing);
  },
});

byId("title").textContent = document.title;
window.addEventListener("hashchange", () => pageViewer.open(address.get()));
pageViewer.open(address.get());
