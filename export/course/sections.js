// The course's lessons and exercises, one of which is open. The address is #ID?KEY=VALUE&...

/**
 * @typedef {object} Section
 * @property {string} id
 * @property {string} title
 * @property {string} [after] the id of the lesson that an exercise follows
 * @property {(container: HTMLElement, params: URLSearchParams) => () => void} open gives what closes it
 */

const NOTICE_MILLISECONDS = 5000;

/** @type {Section[]} */
const sections = [];

/** @type {Section[]} */
const followers = [];

/** @type {{section?: Section, close?: () => void}} */
const current = {};

/**
 * It is left out of a course that lacks the lesson that it follows.
 * @type {(section: Section) => unknown}
 */
const addSection = (section) => followers.push(section);

/** @type {(section: Section) => string} */
const linkTo = ({ id }) => `#${encodeURIComponent(id)}`;

/** @type {(params: Record<string, string>, urgent?: boolean) => void} */
function setAddress(params, urgent = true) {
  const query = `${new URLSearchParams(params)}`;
  if (current.section) address.set(linkTo(current.section).slice(1) + (query && `?${query}`), urgent);
}

/** @type {(text: string, ...more: HTMLElement[]) => void} */
function announce(text, ...more) {
  const close = button("Close", () => announce(""));
  byId("notice").replaceChildren(...(text ? [element("span", text), ...more, close] : []));
}

/** @type {(id: string, section: Section | undefined) => void} */
function showNeighbour(id, section) {
  const link = /** @type {HTMLAnchorElement} */ (byId(id));
  link.hidden = !section;
  if (!section) return;
  link.href = linkTo(section);
  setText(link.children[1], section.title);
}

/** Opens what the address names, or else where the learner left off. */
function followAddress() {
  const [, name, query] = /^([^?]*)\??(.*)$/.exec(address.get()) ?? [];
  const named = sections.find((section) => linkTo(section) === `#${name}`);
  const lessons = sections.filter(({ after }) => !after), last = progress.get(LEARNER).place;
  const section = named ?? sections.find(({ id }) => id === last) ?? lessons[Number(resource("first"))];
  const stays = section === current.section, first = !current.section, index = sections.indexOf(section);
  current.close?.();
  current.close = undefined;
  current.section = section;
  announce(name && !named ? "This course has no lesson with that address." : "");
  document.title = `${section.title} · ${resource("name")}`;
  setText(byId("title"), section.title);
  showNeighbour("previous", sections[index - 1]);
  showNeighbour("next", sections[index + 1]);
  byId("section").replaceChildren();
  progress.set(LEARNER, { place: section.id });
  if (!named) setAddress({});
  current.close = section.open(byId("section"), new URLSearchParams(named ? query : ""));
  if (stays || first) return;
  scrollTo(0, 0);
  byId("title").focus({ preventScroll: true });
}

async function copyAddress() {
  const link = `${location.href.split("#")[0]}#${address.get()}`;
  const field = Object.assign(document.createElement("input"), { value: link, readOnly: true });
  field.setAttribute("aria-label", "The link");
  try {
    await navigator.clipboard.writeText(link);
    announce("Copied. The link opens at this moment, with these settings.");
    const said = byId("notice").firstChild;
    setTimeout(() => said?.isConnected && announce(""), NOTICE_MILLISECONDS);
  } catch {
    announce("Copy this link:", field);
    field.select();
  }
}

