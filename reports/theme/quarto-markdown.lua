-- Markdown is for pasting, so what Quarto would write as HTML is written plainly.
if FORMAT == "html" or FORMAT == "typst" then return {} end

return { {
  Div = function(div) return div.content end,
  Span = function(span) return span.content end,
  Link = function(link) return link.target:match("^#") and link.content or pandoc.Link(link.content, link.target, link.title) end,
  Image = function(image) return pandoc.Image(image.caption, image.src, image.title) end,
} }
