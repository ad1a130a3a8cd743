// Draws the documents of document.py. templates/reports/document.html draws the same cells for the web.
#let data = json(bytes(sys.inputs.data))
#let quiet = rgb("#55616e")

#set document(title: data.documents.first().title)
#set page(paper: "a4", margin: 16mm, numbering: if data.one-page { none } else { "1 / 1" })
#set text(font: ("Noto Sans", "Noto Sans CJK JP"), size: 8.5pt, fill: rgb("#1c2733"))
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 11pt)
#show heading.where(level: 2): set block(above: 16pt)

#let draw(cell) = if cell.kind == "band" {
  box(fill: rgb(cell.colour), inset: (x: 3pt), outset: (y: 2.5pt), radius: 2pt, text(size: 7.5pt, cell.text))
} else if cell.kind == "tile" {
  let number = align(center + horizon, text(size: 7pt, cell.text))
  box(fill: rgb(cell.colour), width: 15pt, height: 15pt, radius: if cell.round { 50% } else { 0pt }, number)
} else if cell.kind == "drawing" {
  box(width: 100%, height: 6pt, fill: rgb("#edf0f3"), for mark in cell.marks {
    place(left + top, dx: mark.at * 1%, rect(width: mark.long * 1%, height: 6pt, fill: rgb(mark.colour)))
  })
} else { cell.text }

#let draw-table(section) = {
  let kinds = section.rows.first().map(cell => cell.kind)
  let heading(place, head) = {
    let label = text(size: 7.5pt, fill: quiet, head)
    if section.grid and place > 0 { rotate(-90deg, reflow: true, box(label)) } else { label }
  }
  table(
    columns: kinds.map(kind => if kind == "drawing" { 1fr } else { auto }),
    align: (x, y) => (if y == 0 { bottom } else { horizon })
      + if kinds.at(x) == "number" { right } else if section.grid and x > 0 { center } else { left },
    inset: if section.grid { 1pt } else { (x: 4pt, y: 4.5pt) },
    stroke: if section.grid { none } else { (bottom: 0.4pt + rgb("#dde2e8"), rest: none) },
    table.header(..section.heads.enumerate().map(((place, head)) => heading(place, head))),
    ..section.rows.flatten().map(draw),
  )
}

#let draw-document(document) = {
  heading(level: 1, document.title)
  par(text(fill: quiet, document.byline))
  par(document.key.map(draw).join(h(6pt)))
  for section in document.sections {
    block(breakable: section.rows.len() > 30, width: 100%, above: 16pt, {
      heading(level: 2, section.title)
      block(sticky: true, section.text)
      if section.rows.len() > 0 { draw-table(section) }
    })
  }
}

// Tall scripts and long names take more room than a row is given, so a page is shrunk where it must be.
#let fitted(body) = layout(room => {
  let body = block(width: room.width, body)
  let height = measure(body).height
  if height > room.height { scale(room.height / height * 99%, origin: top + left, reflow: true, body) } else { body }
})

#for document in data.documents {
  pagebreak(weak: true)
  if data.one-page { fitted(draw-document(document)) } else { draw-document(document) }
}
