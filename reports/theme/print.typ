// The look of the PDF, and of the pictures in cards.typ.
#let data = json("page.json")
#let words = data.words
#let colors = data.look.colors.pairs().map(((name, code)) => (name, rgb(code))).to-dict()
#let font(..names) = names.pos().filter(name => name != "")
#let sans = font(data.look.fonts.headings, data.look.fonts.base, "IBM Plex Sans", "Libertinus Serif")
#let serif = font(data.look.fonts.base, "Libertinus Serif")
#let mono = font(data.look.fonts.monospace-block, data.look.fonts.monospace, "DejaVu Sans Mono")

#let joined(..parts) = parts.pos().filter(part => part not in (none, "")).join(" · ")
#let simulated = if data.simulated { words.simulated_short }
#let byline = if data.author != "" { words.by + " " + data.author }
#let logo(height) = if data.look.logo != none { image("assets/" + data.look.logo, height: height) }

#let horizontalrule = line(length: 100%, stroke: 0.3pt + colors.soft)
#let note(body) = block(stroke: (left: 2pt + colors.primary), inset: (left: 9pt, y: 3pt), body)
#let notice(body) = block(fill: colors.alert, inset: 8pt, width: 100%, breakable: false, text(font: sans, size: 9pt, body))

#let label-of(item, size: 10pt) = if item.title + item.note != "" {
  block(sticky: true, below: 0.7em, {
    set text(font: sans)
    set par(leading: 0.45em)
    text(size: size, weight: 600, item.title)
    if item.title != "" and item.note != "" { linebreak() }
    text(size: 8.5pt, fill: colors.soft, item.note)
  })
}

#let grid-of(item) = layout(room => {
  set text(font: sans, size: 8pt)
  set par(leading: 0.45em)
  // A word too long for its column may break anywhere, rather than run into the next.
  show regex("[^\s]{19,}"): word => word.text.clusters().join(sym.zws)
  let swatch(column, words) = if column == 0 and words in data.team_colors {
    box(fill: rgb(data.team_colors.at(words)), width: 2.5pt, height: 7pt, baseline: 1pt) + h(3.5pt)
  }
  let cell(column, one, ..look) = table.cell(
    breakable: false,
    fill: if one.shade != 0 {
      (if one.shade > 0 { colors.primary } else { colors.danger }).transparentize(100% - 45% * calc.abs(one.shade))
    },
    swatch(column, one.text) + text(..look, if item.numeric.at(column) { one.text.replace(" ", "\u{a0}") } else { one.text }),
  )
  let row(cells, ..look) = cells.enumerate().map(((column, one)) => cell(column, one, ..look))
  let rows = item.rows.zip(item.muted)
  let made(columns, rows) = table(
    columns: columns,
    align: (x, y) => (if item.numeric.at(x) { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x: 4pt, y: 2.9pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt + colors.foreground } else { 0.3pt + colors.rule }),
    table.header(..item.headings.map(heading => text(weight: 600, heading))),
    ..rows.map(((cells, muted)) => row(cells, fill: if muted { colors.soft } else { colors.foreground })).flatten(),
    ..if item.total != none { row(item.total, weight: 600) },
  )
  // A table that fits shares out the rest of the line. In one that does not, the long columns wrap.
  let widths = item.headings.enumerate().map(((column, heading)) => {
    let cells = (..item.rows, ..if item.total != none { (item.total,) }).map(cells => cells.at(column).text)
    let longest = cells.sorted(key: words => -words.len()).slice(0, calc.min(3, cells.len()))
    calc.max(measure(text(weight: 600, heading)).width, ..longest.map(words => measure(words).width)) + if column == 0 { 15pt } else { 9pt }
  })
  let shares = widths.map(width => width / 1pt * 1fr)
  if rows.len() > 40 and item.total == none and widths.sum() <= 0.68 * room.width {
    // A long, narrow table runs in two halves, side by side.
    set text(size: 6.8pt)
    grid(columns: (1fr, 1fr), gutter: 10pt, ..rows.chunks(calc.ceil(rows.len() / 2)).map(half => made(shares, half)))
  } else {
    made(if widths.sum() <= room.width { shares } else { widths.len() }, rows)
  }
  if item.rows_left_out > 0 [#item.rows_left_out #words.rows_left_out]
})

#let show-block(number) = {
  let item = data.blocks.at(number)
  if item.kind == "code" {
    raw(item.text, block: true)
  } else if item.kind == "chart" {
    let picture = image(item.file, alt: item.alt, ..if item.file.ends-with(".png") { (width: 88%) })
    let whole = block(breakable: false, above: 1.4em, below: 1.4em, width: 100%, label-of(item) + picture)
    // A chart that does not fit waits for the next page, and the text goes on filling this one.
    let stays = item.name.starts-with("output") or item.at("numbered", default: false)
    if stays { whole } else {
      block(height: 0pt, spacing: 0pt, [#metadata(number) <spot>])
      context {
        let room = page.height - 0.8in - query(selector(<spot>).before(here())).last().location().position().y
        if measure(whole, width: 6.6in).height + 16pt < room { whole } else { place(auto, float: true, clearance: 1.4em, whole) }
      }
    }
  } else if item.rows.len() <= 8 and item.rows.flatten().map(cell => cell.text.len()).sum(default: 0) < 600 {
    block(breakable: false, above: 1.4em, below: 1.4em, label-of(item) + grid-of(item))
  } else {
    // The empty block claims room for the first rows, so that a table never starts with one row at the foot of a page.
    block(breakable: false, height: 1.2in, above: 1.4em, below: 0pt)
    v(-1.2in)
    block(above: 0pt, below: 1.4em, label-of(item) + grid-of(item))
  }
}

#let article(body) = {
  let running = joined(data.title, data.date, simulated)
  set document(title: running, author: if data.author == "" { () } else { data.author })
  set page(paper: "us-letter", fill: colors.background, margin: (x: 0.95in, top: 0.7in, bottom: 0.8in), footer: context {
    set text(font: sans, size: 7.5pt, fill: colors.soft)
    [#running #h(1fr) #counter(page).display()]
  })
  set text(font: serif, size: 10.5pt, fill: colors.foreground, lang: data.lang.split("-").first())
  set par(leading: 0.6em, spacing: 1.1em)
  set table(inset: (x: 4pt, y: 3.2pt), stroke: (_, y) => (bottom: 0.3pt + colors.rule))
  show table: set text(font: sans, size: 8pt)
  show link: set text(fill: colors.link)
  show regex("\d+–\d+"): box  // a score stays on one line
  show raw: set text(font: mono)
  show raw.where(block: true): set block(fill: colors.wash, inset: 8pt, width: 100%)
  show raw.where(block: true): set text(size: 7pt)
  let branded = data.look.headings
  show heading: set text(
    font: sans,
    weight: int(branded.at("font-weight", default: "600").split(" ").first()),
    style: branded.at("font-style", default: "normal"),
    fill: rgb(branded.at("color", default: data.look.colors.foreground)),
  )
  show heading: set par(leading: 0.4em)
  show heading.where(level: 1): set text(size: 20pt)
  show heading.where(level: 1): set block(above: 0.7em, below: 0.8em)
  show heading.where(level: 2): set text(size: 14pt)
  show heading.where(level: 2): set block(above: 1.6em, below: 0.7em)
  show heading.where(level: 3): set text(size: 11pt)

  show pagebreak: it => { place.flush(); it }

  block(width: 100%, stroke: (top: 4pt + colors.primary, bottom: 1pt + colors.foreground), inset: (y: 9pt), below: 1.2em, grid(
    columns: (1fr, auto), align: horizon, text(size: 17pt, weight: 700, data.site_title), logo(24pt),
  ))
  for one in data.corrections { notice[*#words.correction, #one.date:* #one.text] }
  if data.simulated { notice(words.simulated) }
  block(text(font: sans, size: 8.5pt, weight: 600, fill: colors.primary, tracking: 0.04em, upper(
    if data.title == data.headline { joined(data.site_title, data.date, simulated) } else { running }
  )))
  heading(level: 1, data.headline)
  if byline != none { block(text(font: sans, size: 9pt, fill: colors.soft, byline)) }
  if data.summary != "" { block(above: 1.1em, below: 1.4em, text(size: 13pt, data.summary)) }
  body
}
