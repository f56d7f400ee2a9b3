// The page, its running head, the title page and the contents.

#import "style.typ": *
#import "marks.typ": marks, spot

#let is-kind(heading, ..kinds) = (
  heading.supplement.at("text", default: "") in kinds.pos()
)

#let openings = selector(<opening>)

// Asking every mark for its page, on every page, would slow each layout.
#let next-mark(kind) = query(kind.after(here())).at(0, default: none)

#let is-on-this-page(mark) = (
  mark != none and mark.location().page() == here().page()
)

// A part starts on a right-hand page, which may leave the one before empty.
#let is-blank() = {
  let mark = query(openings.or(<before-part>).before(here())).at(-1, default: none)
  mark != none and mark.value == none
}

// The chapter on a left-hand page, the section on a right-hand one.
#let running-head() = {
  if is-on-this-page(next-mark(openings)) { return }
  let number = here().page()
  if calc.even(number) and is-blank() { return }
  let marks = query(selector(<running>).before(here()))
  if marks == () { return }
  set text(size: 9.3pt, fill: muted)
  set par(justify: false)
  let folio = text(fill: black, str(number))
  let line = if calc.even(number) {
    folio + h(1fr) + emph(marks.rev().find(m => m.value.chapter).value.title)
  } else {
    let next = next-mark(selector(<running>))
    emph(if is-on-this-page(next) { next } else { marks.last() }.value.title)
    h(1fr)
    folio
  }
  block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: hairline), line)
}

#let running-foot() = {
  let opening = query(openings.before(here())).at(-1, default: none)
  if is-on-this-page(opening) and opening.value == "chapter" {
    align(center, text(size: 9.3pt, str(here().page())))
  }
}

// Five splits of five folds: the book's subject as an emblem.
#let emblem(size) = pdf.artifact(box(width: 5.4 * size, height: 2.4 * size, {
  for row in range(5) {
    for column in range(5) {
      place(dx: column * 1.1 * size, dy: row * 0.5 * size, rect(
        width: size,
        height: 0.4 * size,
        fill: if row == column { accent } else { rgb("#C5DFF0") },
      ))
    }
  }
}))

#let title-page(name, subtitle, author, publisher) = {
  set text(hyphenate: false)
  show title: set text(size: 42pt, weight: "semibold", fill: accent)
  if author != "" { text(size: 16pt, author) }
  v(2fr)
  title(name)
  v(6mm)
  text(size: 18pt, style: "italic", subtitle)
  v(2fr)
  emblem((paper.width - 2 * margin.x) / 5.4)
  v(1fr)
  text(size: 12pt, publisher)
}

#let imprint-page(name, subtitle, author, publisher, summary, making, rights) = {
  set text(size: small-size)
  set par(spacing: 1.1em)
  let lines(..all) = par(all.pos().filter(line => line != "").join(linebreak()))
  v(1fr)
  lines(author, strong(name), subtitle, publisher)
  if summary != "" { par(justify: true, summary) }
  line(length: 100%, stroke: hairline)
  (making + rights).map(par).join()
}

#let title-pages(name: "", subtitle: "", author: "", publisher: "", summary: "", making: (), rights: ()) = {
  set page(header: none, footer: none)
  set par(justify: false)
  title-page(name, subtitle, author, publisher)
  pagebreak()
  imprint-page(name, subtitle, author, publisher, summary, making, rights)
}

#let contents() = {
  show outline.entry: entry => {
    let target = entry.element
    let row(number, indent, width, fill) = link(target.location(), {
      h(indent)
      box(width: width, number)
      target.body
      box(width: 1fr, inset: (x: 0.4em), fill)
      box(width: 1.6em, align(right, entry.page()))
    })
    let number = if target.numbering != none { (target.numbering)() }
    if is-kind(target, "part") {
      set text(size: 12pt, weight: "semibold", fill: accent)
      block(above: 20pt, sticky: true, row(number, 0pt, 22pt, none))
    } else if is-kind(target, "chapter") {
      set text(weight: "semibold")
      let width = if number == none { 0pt } else { 22pt }
      let leads = query(selector(heading).after(target.location()))
        .slice(1)
        .at(0, default: target)
      spot("contents:" + repr(target.body))
      block(
        above: 10pt,
        sticky: is-kind(leads, "section") and leads.outlined,
        row(number, 0pt, width, none),
      )
    } else {
      set text(size: 10pt)
      let width = if number == none { 0pt } else { 26pt }
      let dots = text(fill: muted, repeat(gap: 0.35em)[.])
      block(above: 5.2pt, row(number, 22pt, width, dots))
    }
  }
  set par(justify: false)
  outline(title: none)
  spot("contents", kind: "end")
}

#let book(title: "", subtitle: "", author: "", lang: "uk", body) = {
  set document(title: title, description: subtitle, date: none)
  set document(author: author) if author != ""
  set page(
    ..paper,
    margin: margin,
    numbering: "1",
    header: context running-head(),
    header-ascent: 6mm,
    footer: context running-foot(),
  )
  set text(
    font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"),
    size: body-size,
    lang: lang,
    costs: (hyphenation: 150%, runt: 400%),
  )
  set par(
    justify: true,
    leading: leading,
    spacing: leading,
  )
  set strong(delta: 200)
  show raw.where(block: false): set text(size: 1.03em)
  show math.equation: set text(size: 0.96em)

  set list(indent: 0.3em, body-indent: 0.6em, spacing: 0.8em)
  set list(marker: (text(fill: accent)[•], [–]))
  set enum(indent: 0.1em, body-indent: 0.5em, spacing: 0.8em)
  set terms(hanging-indent: 1.4em, spacing: 0.95em, separator: [ #h(0.35em)])
  show selector.or(list, enum, terms, quote): set block(spacing: 0.9em)
  show quote: set pad(x: 1.6em)
  show quote: set text(size: 0.95em)
  set footnote.entry(separator: line(length: 25%, stroke: hairline))

  [#metadata(marks)<marks>] // for the compiler to call
  body
}
