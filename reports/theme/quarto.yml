# How Quarto renders an article's prose. It never executes a notebook itself.
lang: en
pagetitle: page
from: markdown-smart-citations-example_lists-fancy_lists
columns: 10000          # so that Pandoc does not set the widths of table columns
brand: false            # pressrow applies _brand.yml itself
shift-heading-level-by: 0
filters: [quarto.lua]
format:
  html:
    minimal: true
    template: quarto.html
    section-divs: false
    html-math-method: mathml
    syntax-highlighting: none
  typst:
    template: quarto.typ
    syntax-highlighting: none
