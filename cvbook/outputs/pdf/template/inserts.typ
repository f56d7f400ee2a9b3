// Inserts are the figures and the taught functions. They are never split,
// and stand where the plan says.

#import "style.typ": *
#import "marks.typ": mark, plan, spot
#import "text.typ": anchor, page-number, page-of
#import "boxes.typ": small-note

// At the foot of its own page if it fits there, or else at the head of the
// next. Typst's own choice may be above the text that leads to the figure,
// where it would give away the answer to a guess.
#let float(name, body) = {
  place(anchor(name + ":called"))
  context {
    let is-late = page-number(name + ":top") > page-number(name + ":called")
    let side = if is-late and "plain-floats" not in sys.inputs { top } else {
      bottom
    }
    place(side, float: true, clearance: 16pt, body)
  }
}

#let set-insert(name, insert, floats) = {
  let is-figure = insert.kind == "figure"
  let whole = block(
    width: 100%,
    breakable: false,
    spacing: if is-figure { 1.3 * gap } else { gap },
    {
      place(top, mark("top", name: name) + anchor(name + ":top"))
      insert.body
      place(bottom, mark("foot", name: name))
    },
  )
  if floats and not is-figure {
    // It has no number for the text to call it by.
    block(above: 0.65em, below: gap, width: 100%, align(right, par(small-note(
      words.code + ": " + page-of(name + ":top"),
    ))))
  }
  if floats { float(name, whole) } else { whole }
}

#let by-spot = (:)
#for (name, (at, floats)) in plan.places {
  by-spot.insert(at, by-spot.at(at, default: ()) + ((name, floats),))
}

// A spot with the inserts that stand at it. Each is called at the spot of
// its own name, and floats from there until it has a place in the plan.
#let slot(name, kind: "spot", inserts: (:)) = {
  let own = inserts.at(name, default: none)
  spot(name, kind: if own == none { kind } else { own.kind })
  for (other, floats) in by-spot.at(name, default: ()) {
    set-insert(other, inserts.at(other), floats)
  }
  if own != none and name not in plan.places {
    set-insert(name, own, own.kind == "figure")
  }
}
