// A chart or table as a PNG. It travels alone, so it carries its title, date, source and byline.
#import "print.typ": *
#set text(font: sans, size: 9pt, fill: colors.foreground)

#for number in data.cards {
  let item = data.blocks.at(number)
  let width = if item.kind == "table" and item.wide { 7.2in } else { 6in }
  page(width: width, height: auto, margin: 0.2in, fill: colors.background, {
    label-of(item, size: 12.5pt)
    if item.kind == "chart" { image(item.file, width: 100%) } else { grid-of(item) }
    set text(size: 7pt, fill: colors.soft)
    set par(leading: 0.45em)
    let signature = {
      text(weight: 600, joined(data.site_title, data.date, byline, simulated))
      linebreak()
      data.credits.map(line => line + ".").join(" ")
    }
    block(above: 0.9em, stroke: (top: 0.4pt + colors.rule), inset: (top: 5pt), grid(columns: (1fr, auto), gutter: 8pt, signature, logo(18pt)))
  })
}
