// The game's files live in memory. These give it its pack, and let what it writes outlast the page.

/**
 * @typedef {object} Files the part of Emscripten's FS that we use
 * @property {(path: string, bytes: Uint8Array | string) => void} writeFile
 * @property {(path: string) => Uint8Array} readFile
 * @property {(path: string) => void} mkdirTree
 * @property {(from: string, to: string) => void} rename
 * @property {new (errno: number) => Error} ErrnoError
 */

const STORED = "pixelstep:"; // before a path, in the browser's storage
const [EACCES, ENOSPC] = [2, 51]; // as Emscripten numbers them

/** @param {Files} files */
function readStorage(files) {
  try {
    for (const key of Object.keys(localStorage).filter((it) => it.startsWith(STORED))) {
      const path = key.slice(STORED.length);
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, localStorage.getItem(key) ?? "");
    }
  } catch (error) {
    // An iframe or a private window may have none. The engine tells the player when a write fails.
    console.warn("The browser's storage cannot be read:", error);
  }
}

/**
 * Renames a file in the storage, or fails as a disk would.
 * @param {Files} files @param {string} from @param {string} to
 */
function store(files, from, to) {
  const text = new TextDecoder().decode(files.readFile(from));
  try {
    localStorage.setItem(STORED + to, text);
    localStorage.removeItem(STORED + from);
  } catch (error) {
    throw new files.ErrnoError(error instanceof Error && error.name === "QuotaExceededError" ? ENOSPC : EACCES);
  }
}

/** @param {string} name @param {Uint8Array} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {Files} files @param {Uint8Array} pack */
function setUpFiles(files, pack) {
  files.writeFile("/proc/self/exe", pack);
  readStorage(files);
  // The engine finishes every file by renaming a draft of it.
  const rename = files.rename;
  files.rename = (from, to) => {
    if (to.endsWith(".scene")) download(to.slice(to.lastIndexOf("/") + 1), files.readFile(from));
    else store(files, from, to);
    rename(from, to);
  };
}
