# How Quarto renders an article's prose. It never executes a notebook itself. A notebook's front matter goes on top.
lang: en
pagetitle: page
columns: 10000          # so that Pandoc does not set the widths of table columns
brand: false            # pressrow applies _brand.yml itself
shift-heading-level-by: 0
fig-cap-location: top   # where our own charts have their titles
link-citations: true
callout-icon: false
code-annotations: below
filters:
  - quarto.lua
  - {at: post-render, path: quarto-markdown.lua}
format:
  html:
    minimal: true
    template: quarto.html
    section-divs: false
    html-math-method: mathml
  typst:
    template: quarto.typ
    syntax-highlighting: idiomatic
    citeproc: true      # so that the PDF cites as the page does
  gfm:
    template: quarto.md
    wrap: none
