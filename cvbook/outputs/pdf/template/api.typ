// The entries of `{api}`, set close: they are looked up, not read through.

#import "style.typ": *
#import "code.typ": code-size

#let api-entry(body) = {
  set text(size: small-size)
  set par(justify: false, leading: 0.5em, spacing: 0.5em)
  body
}

// It has no frame, and so reads as a part of the heading.
#let signature(runs) = {
  show raw: _ => text(size: code-size, runs.join())
  v(0.65em, weak: true)
  block(sticky: true, breakable: false, below: 0.8em, raw(""))
}

// The names of a docstring's sections stand beside them and take no lines.
#let api(..sections) = {
  set terms(hanging-indent: 1em, spacing: 0.5em)
  show terms: it => {
    show emph: name => text(weight: 100, name) // a term adds 300
    it
  }
  for section in sections.pos() {
    block(spacing: 0.7em, grid(
      columns: (19mm, 1fr),
      text(fill: muted, section.term),
      section.description,
    ))
  }
}
