// What the site knows of its reader. It lies in this browser's storage and is
// read anew each time, so that two tabs do not undo each other's notes.
const Memory = (() => {
  const root = document.documentElement;
  // Books may share a host, so each name ends with a folder's path.
  const path = (folder) => new URL(folder, location.href).pathname;
  const site = path(root.dataset.siteRoot);
  const editions = [...document.querySelectorAll("a.other-edition")].map((link) =>
    link.pathname.slice(0, -root.dataset.page.length),
  );
  const own = path(root.dataset.content_root);
  const placesOf = (edition) => `cvbook-places:${edition}`;
  const keys = {
    places: placesOf(own),
    read: `cvbook-read:${site}`,
    guesses: `cvbook-guesses:${site}`,
    language: `cvbook-language:${site}`,
  };
  const watchers = [];
  // mode.js says why a file must not ask for storage before its load.
  let isReady = location.protocol !== "file:";

  /** What is refused, damaged or not of the kind of `empty` counts as empty. */
  function get(key, empty) {
    try {
      const value = isReady ? JSON.parse(localStorage.getItem(key)) : null;
      return value?.constructor === empty.constructor ? value : empty;
    } catch {
      return empty;
    }
  }

  function set(key, value) {
    try {
      if (isReady) localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  }

  /** `show` is called once storage can be read, and when it may have changed. */
  function watch(show) {
    watchers.push(show);
    if (isReady) show();
  }

  function refresh() {
    isReady = true;
    watchers.forEach((show) => show());
  }

  /** Returns what undoes it. */
  function clear() {
    const all = [...Object.values(keys), ...editions.map(placesOf)];
    const before = all.map((key) => [key, localStorage.getItem(key)]);
    all.forEach((key) => localStorage.removeItem(key));
    dispatchEvent(new Event("cvbook-cleared"));
    refresh();
    return () => {
      for (const [key, text] of before) if (text) localStorage.setItem(key, text);
      refresh();
    };
  }

  // A slip of the finger must not cost a term's reading.
  function offerClearing(note) {
    const button = note.querySelector("button");
    const words = button.textContent;
    let undo = null;
    button.addEventListener("click", () => {
      undo = undo ? undo() : clear();
      button.textContent = undo ? button.dataset.undo : words;
    });
    watch(() => {
      try { note.hidden = !localStorage; } catch {} // nothing is kept, then
    });
  }

  addEventListener("pageshow", refresh); // Back may bring a page that slept
  addEventListener("storage", (event) => {
    if (!isReady) return;
    const isCleared = !event.newValue && Object.values(keys).includes(event.key);
    if (isCleared) dispatchEvent(new Event("cvbook-cleared"));
    refresh();
  });
  offerClearing(document.querySelector(".memory"));
  return { keys, placesOf, get, set, watch };
})();
