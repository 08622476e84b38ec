-- Joins the prose to page.json, which holds the charts, tables, masthead and note.
local page = pandoc.json.decode(io.open("page.json"):read("a"), false)

local function typst(code) return pandoc.RawBlock("typst", code) end

local function unquoted(address)
  return (address:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end))
end

local function own_picture(image)
  if image.src:match("^https?:") then return pandoc.Link(#image.caption > 0 and image.caption or image.src, image.src) end
  image.src = page.pictures[unquoted(image.src)] or image.src
  return image
end

if FORMAT ~= "typst" then
  return { {
    Image = own_picture,
    Table = function(grid) return pandoc.Div({ grid }, { class = "scroll", tabindex = "0" }) end,
  } }
end

-- A PDF travels without the files beside it, so a relative link needs the site's address.
local function linked_from(base)
  return function(link)
    if link.target:match("^%a[%w+.-]*:") then return link end
    if base == "" or link.target:match("^#") then return link.content end
    link.target = link.target:match("^/") and base:match("^%a+://[^/]+") .. link.target or base .. link.target
    return link
  end
end

local function block_at_mark(paragraph)
  local number = pandoc.utils.stringify(paragraph):match("^\u{e000}(%d+)\u{e000}$")
  if not number then return nil end
  local block = page.blocks[number + 1]
  if block.kind ~= "edge" then return typst("#show-block(" .. number .. ")") end
  if block.box ~= "notice" then return {} end
  return typst(block.side == "open" and "#notice[" or "]")
end

local function with_note(document)
  if page.note == "" then return nil end
  local note = pandoc.read(page.note, "commonmark+footnotes+pipe_tables+strikeout+autolink_bare_uris+task_lists-raw_html")
  -- It goes in a file of its own, where Quarto does not look for shortcodes.
  local file = io.open("note.typ", "w")
  file:write('#import "print.typ": *\n', pandoc.write(note:walk({ Link = linked_from(page.front) }), "typst", { highlight_method = "none" }))
  file:close()
  document.blocks:insert(1, typst('#note(include "note.typ")'))
  return document
end

return { { Image = own_picture }, { Link = linked_from(page.address), Para = block_at_mark }, { Pandoc = with_note } }
