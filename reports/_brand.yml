# Colours, fonts and logo, for the pages, the PDFs and the charts. This is Quarto's brand file; see docs/writing.md.
color:
  primary: "#0072B2"      # links, and the marks of a chart
  danger: "#D55E00"       # notices, falls, and a chart's second colour
  foreground: "#1D232A"
  background: "#FFFFFF"

# logo: logo.png
# typography:
#   fonts:
#     - {family: My Serif, source: file, files: [fonts/MySerif-Regular.ttf, fonts/MySerif-Bold.ttf]}
#   base: My Serif
#   headings: IBM Plex Sans   # also tables and charts
