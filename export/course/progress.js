// What the learner has done, by section. The browser keeps it, and so can a file.

/** @typedef {Record<string, Record<string, any>>} Progress */

/** @type {(value: unknown) => value is Record<string, any>} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => value is Progress} */
const isProgress = (value) => isRecord(value) && Object.values(value).every(isRecord);

/** The section that holds the learner's name and place. No file's name has a slash. */
const LEARNER = "/learner";

const progress = (() => {
  const key = `pixelstep course: ${resource("name")}`;
  /** @type {Progress} */
  let all = {};
  let kept = true;

  /** Another tab may have added to it. */
  function read() {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "{}");
      if (kept && isProgress(stored)) all = stored;
    } catch {
      // What cannot be read is written afresh, and a browser that keeps nothing is found out then.
    }
    return all;
  }

  /** @type {(next: Progress) => void} */
  function replace(next) {
    all = next;
    try {
      localStorage.setItem(key, JSON.stringify(all));
      kept = true;
    } catch {
      kept = false;
    }
    byId("unkept").hidden = kept;
    document.dispatchEvent(new Event("progressed"));
  }

  /** @type {(id: string) => Record<string, any>} */
  const get = (id) => (Object.keys(read()).includes(id) ? all[id] : {});

  return {
    all: read,
    replace,
    get,
    /** @type {(id: string, changes: Record<string, unknown>) => void} */
    set(id, changes) {
      const changed = { ...get(id), ...changes };
      replace({ ...all, [id]: changed });
    },
  };
})();

