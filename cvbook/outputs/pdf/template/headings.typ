// Parts, chapters and sections. A heading's level is its depth among the
// bookmarks, so its supplement says which of the three it is.

#import "style.typ": *
#import "pages.typ" as pages

#let running(number, title, chapter: false) = [#metadata((
  title: if number != none { number + ". " } + title,
  chapter: chapter,
))<running>]

#let opening(kind) = {
  pagebreak(weak: true)
  [#metadata(kind)<opening>]
}

#let display-type(size, body) = {
  set par(justify: false, leading: 0.45em)
  set text(size: size, weight: "semibold", fill: accent, hyphenate: false)
  body
}

#let numbered(number) = if number != none { (..) => number + "." }

#let part(index, title) = {
  let number = numbering("I", index)
  [#metadata(none)<before-part>]
  pagebreak(weak: true, to: "odd")
  opening("part")
  v(1fr)
  block(below: 7mm, text(size: 15pt, fill: muted, tracking: 0.06em, {
    words.part + " " + number
  }))
  show heading: it => block(display-type(30pt, it.body))
  heading(level: 1, supplement: "part", numbering: numbered(number), title)
  v(9mm)
  pages.emblem(7mm)
  v(2fr)
}

#let chapter(title, level: 1, number: none, anchors: none) = {
  opening("chapter")
  anchors
  running(number, title, chapter: true)
  v(12mm)
  if number != none {
    block(below: 5mm, text(size: 13pt, fill: muted, tracking: 0.06em, {
      words.chapter + " " + number
    }))
  }
  show heading: it => block(
    width: 100%,
    above: 0pt,
    below: 9mm,
    inset: (bottom: 5mm),
    stroke: (bottom: 0.8pt + accent),
    display-type(23pt, it.body),
  )
  heading(
    level: level,
    supplement: "chapter",
    numbering: numbered(number),
    title,
  )
}

#let section(
  title,
  level: 2,
  depth: 1,
  number: none,
  anchors: none,
  listed: auto,
) = {
  let size = (13.5pt, 11.8pt, body-size).at(calc.min(depth, 3) - 1)
  show heading: it => block(
    sticky: true,
    breakable: false,
    above: 1.55 * size,
    below: 0.8 * size,
    {
      anchors
      if depth == 1 { running(number, title) }
      display-type(size, {
        if number != none { number + "." + h(0.5em) }
        it.body
      })
    },
  )
  heading(
    level: level,
    supplement: "section",
    numbering: numbered(number),
    bookmarked: depth <= 2,
    ..if listed != auto { (outlined: listed) },
    ..if depth > 1 { (outlined: false) },
    title,
  )
}

// The site's front page, unless it is for the site alone.
#let front-page(body) = {
  set heading(outlined: false, bookmarked: true)
  body
}

#let contents() = {
  set heading(outlined: false, bookmarked: true)
  chapter(words.contents)
  pages.contents()
}
