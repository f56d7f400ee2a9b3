// A tap on a term shows its definition in place: a phone has no tooltips.
(() => {
  const MARGIN = 8;
  const card = document.querySelector(".term-card");
  if (!card.showPopover) return; // the link then leads to the glossary
  card.hidden = false;
  let opener;

  /** Whether `link` stands in the very section to which `lesson` leads. */
  function isTaughtAt(link, lesson) {
    const isSamePage = lesson.pathname === location.pathname;
    return isSamePage && lesson.hash === `#${link.closest("section")?.id}`;
  }

  function fill(link) {
    const [, term, text] = link.title.match(/(.*?): (.*)/);
    card.querySelector("b").textContent = term;
    card.querySelector(".names").textContent = link.dataset.names;
    card.querySelector(".definition").textContent = text;
    card.querySelector(".to-glossary").href = link.href;
    for (const pointer of card.querySelectorAll(".taught-in")) {
      const isOwn = link.hash === `#${pointer.dataset.term}`;
      pointer.hidden = !isOwn || isTaughtAt(link, pointer.querySelector("a"));
    }
  }

  function placeBeside(link) {
    const word = link.getBoundingClientRect();
    const room = document.documentElement.clientWidth - card.offsetWidth;
    const lowest = innerHeight - card.offsetHeight - MARGIN;
    const below = word.bottom + MARGIN;
    const above = word.top - card.offsetHeight - MARGIN;
    // With room on neither side it covers the word, and stays whole.
    const top = below <= lowest ? below : above >= 0 ? above : Math.max(0, lowest);
    card.style.left = `${Math.max(MARGIN, Math.min(word.left, room - MARGIN))}px`;
    card.style.top = `${scrollY + top}px`;
  }

  function open(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    opener = event.currentTarget;
    fill(opener);
    card.showPopover();
    placeBeside(opener);
    card.focus({ preventScroll: true });
  }

  // Safari does not focus a clicked link, so it would not return there itself.
  function close() {
    card.hidePopover();
    opener.focus({ preventScroll: true });
  }

  // The card is at the page's end, but Tab takes it to be right after its term.
  function tab(event) {
    const stops = [...card.querySelectorAll("a, button")].filter((stop) => stop.offsetWidth);
    const next = stops[stops.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
    if (next) next.focus();
    else close();
    // Forwards out of the card, the browser's own step starts from the term.
    if (next || event.shiftKey) event.preventDefault();
  }

  card.addEventListener("keydown", (event) => {
    if (event.key === "Tab") tab(event);
    if (event.key === "Escape") close();
  });
  card.addEventListener("click", (event) => event.target.closest("a, button") && close());
  for (const term of document.querySelectorAll("a[title] > .std-term")) {
    term.parentElement.setAttribute("aria-haspopup", "dialog");
    term.parentElement.addEventListener("click", open);
  }
})();
