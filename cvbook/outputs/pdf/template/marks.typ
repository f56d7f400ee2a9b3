// Marks tell makeup.py where things fell; its plan says what to move.

#import "style.typ": *

#let plan = json("plan.json")

#let mark(kind, name: "") = [#metadata((kind: kind, name: name))<mark>]

// What the author must mend. The layout goes on, so that all are found.
#let problem(origin, message) = [#metadata((origin, message))<problem>]

// A place between two blocks. The plan may end its page early.
#let spot(name, kind: "spot") = {
  place(mark(kind, name: name))
  if name in plan.cuts {
    let blank = block(height: plan.cuts.at(name) * text-height)
    place(bottom, float: true, clearance: 0pt, blank)
  }
}

// Heights are shares of the text's height, from its top.
#let marks() = query(<mark>).map(it => {
  let (page, y, ..) = it.location().position()
  (..it.value, page: page, y: (y - margin.top) / text-height)
})
