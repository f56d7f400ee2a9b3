// Tables. One that is wider than the text is set tighter and, if that is
// not enough, in parts, each with some of its columns.

#import "style.typ": *
#import "marks.typ": problem
#import "figures.typ": captioned

#let roomy = (size: 10pt, inset: (x: 7pt, y: 4.5pt))
#let tight = (size: 8.7pt, inset: (x: 4pt, y: 4pt))

// `words` are the pieces in which no line may break; by default, the whole.
// `again` is what a later part repeats.
#let table-entry(body, words: none, again: none, ..place) = (
  body: body,
  words: if words == none { (body,) } else { words },
  again: if again == none { body } else { again },
  ..place.named(),
)

#let table-type(body, look, heads: false) = {
  set text(size: look.size, number-type: "lining", number-width: "tabular")
  set text(weight: "semibold") if heads
  set par(justify: false, leading: 0.5em)
  body
}

// The least that each column needs, and the most that it can use.
#let column-widths(cells, columns, head, room, look) = {
  let widths = ((least: 0pt, most: 0pt),) * columns
  for cell in cells {
    let width(body, ..within) = {
      let size = measure(table-type(body, look, heads: cell.y < head), ..within)
      size.width + 2 * look.inset.x + 0.1pt
    }
    let least = calc.max(0pt, ..cell.words.map(width))
    let most = calc.max(least, width(cell.body, width: room) / cell.colspan)
    for x in range(cell.x, cell.x + cell.colspan) {
      widths.at(x) = (
        least: calc.max(widths.at(x).least, least),
        most: calc.max(widths.at(x).most, most),
      )
    }
  }
  widths
}

// The columns of each part. Those that name the rows start every part if
// there is room; where none is marked so, the first is taken to.
#let split-columns(least, stubs, room) = {
  let all = range(least.len())
  let fits(part) = part.map(x => least.at(x)).sum(default: 0pt) <= room
  if fits(all) { return (all,) }
  let kept = all.slice(0, calc.clamp(stubs, 1, all.len() - 1))
  if not all.slice(kept.len()).all(x => fits(kept + (x,))) { kept = () }
  let rest = all.slice(kept.len())
  let filled(most) = rest.fold((kept,), (parts, x) => {
    let longer = parts.last() + (x,)
    if fits(longer) and longer.len() - kept.len() <= most {
      parts.slice(0, -1) + (longer,)
    } else { parts + (kept + (x,),) }
  })
  // As few parts as can be, and no lone column left over if they can be even.
  let fewest = filled(rest.len())
  let even = filled(calc.ceil(rest.len() / fewest.len()))
  if even.len() == fewest.len() { even } else { fewest }
}

// Spare room goes to the columns that would wrap most.
#let share-room(widths, room) = {
  let (least, most) = ("least", "most").map(k => widths.map(w => w.at(k)).sum())
  let share = if most <= room { 1 } else { (room - least) / (most - least) }
  widths.map(w => w.least + share * (w.most - w.least))
}

#let table-part(cells, part, widths, head, look, is-first) = {
  let (heading, rest) = ((), ())
  for cell in cells {
    let own = part.filter(x => cell.x <= x and x < cell.x + cell.colspan)
    if own == () { continue }
    let is-new = is-first or (own.first() == cell.x and cell.x > part.first())
    let it = table.cell(
      x: part.position(x => x == own.first()),
      y: cell.y,
      colspan: own.len(),
      rowspan: cell.rowspan,
      align: cell.side + if cell.y < head { bottom } else { top },
      breakable: cell.rowspan > 1,
      // A heading of several columns is ruled off from theirs.
      stroke: if cell.y + cell.rowspan < head and cell.colspan > 1 {
        (bottom: hairline)
      } else { (:) },
      table-type(if is-new { cell.body } else { cell.again }, look, heads: cell.y < head),
    )
    if cell.y < head { heading.push(it) } else { rest.push(it) }
  }
  table(
    columns: widths,
    inset: look.inset,
    stroke: none,
    table.hline(y: 0, stroke: 0.8pt),
    ..if heading != () { (table.header(..heading, table.hline(y: head, stroke: 0.4pt)),) },
    ..rest,
    table.hline(
      y: calc.max(..cells.map(cell => cell.y + cell.rowspan)),
      stroke: 0.8pt,
    ),
  )
}

#let book-table(
  cells,
  columns: 1,
  head: 0,
  stubs: 0,
  caption: none,
  number: none,
  breakable: false,
  origin: "",
) = block(width: 100%, spacing: 1.2 * gap, layout(room => {
  if cells == () { return }
  let widths-in = column-widths.with(cells, columns, head, room.width)
  let (look, widths) = (roomy, widths-in(roomy))
  if widths.map(width => width.least).sum() > room.width {
    (look, widths) = (tight, widths-in(tight))
  }
  let least = widths.map(width => width.least)
  let too-wide = range(columns).filter(x => least.at(x) > room.width)
  for x in too-wide {
    problem(
      origin,
      "column " + str(x + 1) + " of the table is too wide for the PDF. "
        + "Shorten its longest word or formula.",
    )
  }
  if too-wide != () { return }
  show figure: set block(breakable: breakable)
  for (index, part) in split-columns(least, stubs, room.width).enumerate() {
    let shares = share-room(part.map(x => widths.at(x)), room.width)
    let ruled = table-part(cells, part, shares, head, look, index == 0)
    let goes-on = words.table_goes_on.replace("{}", if number != none { "\u{a0}" + number } else { "" })
    block(width: 100%, spacing: gap, breakable: breakable, if index == 0 {
      captioned(words.table, number, ruled, caption, top)
    } else { captioned(none, none, ruled, emph(goes-on), top) })
  }
}))
