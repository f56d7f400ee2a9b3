// Paragraphs, links and formulas.

#import "style.typ": *
#import "marks.typ": problem

#let paragraph(body, indent: false, sticky: false) = {
  let amount = if indent { 1.4em } else { 0pt }
  let it = par(first-line-indent: (amount: amount, all: true), body)
  if sticky { block(sticky: true, width: 100%, it) } else { it }
}

#let rubric(body) = block(sticky: true, above: 1.4 * gap, below: 0.65em, strong(body))

#let epigraph(body) = block(width: 100%, inset: (left: 45%), spacing: gap, {
  set par(justify: false)
  body
})

#let attribution(body) = block(width: 100%, align(right, text(style: "normal", body)))

#let verse(body, inner: false) = {
  set par(justify: false)
  if inner { block(inset: (left: 1.4em), spacing: leading, body) } else {
    block(spacing: gap, body)
  }
}

#let key(body) = box(stroke: hairline, radius: 2pt, inset: (x: 2pt), outset: (y: 2pt), body)

#let task-box(sign) = text(font: "DejaVu Sans Mono", fill: accent, sign)

// A list whose items have boxes. An item with none keeps its bullet.
#let tasks(signs, ..items) = enum(
  numbering: n => {
    let sign = signs.at(n - 1)
    if sign == none { text(fill: accent)[•] } else { task-box(sign) }
  },
  ..items,
)

#let asterism() = block(width: 100%, spacing: gap, align(center, "* * *"))

#let anchor(name) = [#metadata(none)#label(name)]

#let go(name, body) = link(label(name), body)

#let web(address, body) = link(address, text(fill: accent, body))

// The stand-in keeps the first layout close to the last.
#let page-number(name) = {
  query(label(name)).map(mark => mark.location().page()).at(0, default: 99)
}

#let page-of(name) = link(
  label(name),
  context words.page + "\u{a0}" + str(page-number(name)),
)

#let see-page(name, bare: false) = {
  if bare { ", " + page-of(name) } else { " (" + page-of(name) + ")" }
}

#let named-footnote(name, paragraphs) = [#footnote(
  paragraphs.join(parbreak()),
)#label(name)]

// An entry of the bibliography.
#let source(number, body) = block(spacing: 0.95em, breakable: false, {
  par(hanging-indent: 2.2em, justify: false, box(width: 2.2em, number) + body)
})

// Evaluated apart, where the template's names (`accent`) hide none of math's.
#let formula(code, tex, ..options) = math.equation(
  eval(code, mode: "math").body,
  alt: tex,
  ..options,
)

#let display-formula(code, tex, number: none, origin: "") = block(
  spacing: gap,
  breakable: false,
  layout(room => {
    let set-out = formula.with(code, tex, block: true)
    let free = room.width - if number == none { 0pt } else { 68pt }
    let factor = calc.min(1, free / measure(set-out()).width)
    if factor < 0.75 {
      problem(origin, "the formula is too wide. Break it with aligned.")
    }
    set text(size: factor * 1em)
    block(width: 100%, set-out(numbering: if number != none {
      (..) => text(font: "Libertinus Serif", size: body-size, number)
    }))
  }),
)
