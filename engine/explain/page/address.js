// The part of the address after its #. Browsers refuse a page that changes it too often, so after
// a burst of changes the latest one waits its turn.

const address = (() => {
  const BURST = 30, MILLISECONDS_EACH = 500;
  /** @type {string | undefined} */
  let waiting;
  let timer = 0, paidUntil = 0, known = location.hash;

  function write() {
    timer = 0;
    // The reader's own change is in the address a moment before it is announced.
    if (waiting === undefined || location.hash !== known) return;
    paidUntil = Math.max(paidUntil, performance.now()) + MILLISECONDS_EACH;
    history.replaceState(null, "", `#${waiting}`);
    settle();
  }

  function settle() {
    waiting = undefined;
    known = location.hash;
  }

  window.addEventListener("hashchange", settle);
  return {
    get: () => waiting ?? location.hash.slice(1),
    /**
     * A change that another will soon follow, as in playing, is not `urgent`.
     * @type {(text: string, urgent?: boolean) => void}
     */
    set(text, urgent = true) {
      waiting = text === location.hash.slice(1) ? undefined : text;
      if (urgent && paidUntil - performance.now() < BURST * MILLISECONDS_EACH) write();
      else timer ||= setTimeout(write, 2 * MILLISECONDS_EACH);
    },
  };
})();

