// Points each link to another edition at the section that is being read.
(() => {
  const sections = [...document.querySelectorAll("article section")].slice(1);
  const isAtEnd = () => innerHeight + scrollY >= document.documentElement.scrollHeight - 2;

  /** A short last section cannot reach the top, but the address names it. */
  function currentSection() {
    const top = (section) => section.getBoundingClientRect().top;
    const line = innerHeight / 3; // as the outline has it
    const named = sections.find((section) => `#${section.id}` === location.hash);
    if (named && top(named) > 0 && top(named) < (isAtEnd() ? innerHeight : line)) return named;
    return sections.filter((section) => top(section) < line).pop();
  }

  function follow() {
    const id = currentSection()?.id;
    for (const link of document.querySelectorAll("a.other-edition")) {
      link.hash = id ? JSON.parse(link.dataset.anchors)[id] ?? id : "";
    }
  }

  for (const event of ["scroll", "hashchange", "pageshow"]) {
    addEventListener(event, follow, { passive: true });
  }
})();
