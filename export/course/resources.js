// What course.py has put into the page.

/** @type {Record<string, string>} */
const resources = JSON.parse(byId("resources").textContent ?? "");

/** @type {(name: string) => string} */
const resource = (name) => resources[name];

/** @type {(name: string) => Uint8Array} */
function resourceBytes(name) {
  const text = atob(resource(name)), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @type {Promise<WebAssembly.Module>} */
const engineModule = Promise.resolve().then(() => WebAssembly.compile(resourceBytes("module")));

