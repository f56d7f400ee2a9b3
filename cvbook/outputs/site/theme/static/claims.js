// Keeps Tab inside a claim's card, and closes the card when a link leaves it.
(() => {
  function tab(event) {
    const card = document.querySelector(".claim-card:popover-open");
    if (!card) return;
    const stops = [...card.querySelectorAll(".tool, summary, [open] a")];
    const from = stops.indexOf(document.activeElement);
    stops.at(event.shiftKey ? Math.max(from, 0) - 1 : (from + 1) % stops.length).focus();
    event.preventDefault();
  }

  function leave(event) {
    const link = event.target.closest("a");
    if (!link) return;
    event.currentTarget.hidePopover();
    document.querySelector(`${link.hash} > .hidden-code`)?.setAttribute("open", "");
  }

  if (!document.body.showPopover) return;
  addEventListener("keydown", (event) => event.key === "Tab" && tab(event));
  for (const card of document.querySelectorAll(".claim-card")) {
    const code = card.querySelector("details");
    card.addEventListener("click", leave);
    // On a tall card it would open out of sight.
    code.addEventListener("toggle", () => code.open && code.scrollIntoView({ block: "nearest" }));
  }
})();
