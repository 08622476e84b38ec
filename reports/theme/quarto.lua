-- Joins the prose to page.json, which holds the charts, tables, masthead and note.
local page = pandoc.json.decode(io.open("page.json"):read("a"), false)

local REFERENCES = {}
for kind in ("fig tbl lst eq sec tip nte wrn imp cau thm lem cor prp cnj def exm exr sol rem alg"):gmatch("%a+") do
  REFERENCES[kind] = true
end

local function typst(code) return pandoc.RawBlock("typst", code) end

local function unquoted(address)
  return (address:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end))
end

local function own_picture(image)
  if image.src:match("^https?:") then return pandoc.Link(#image.caption > 0 and image.caption or image.src, image.src) end
  image.src = page.pictures[unquoted(image.src)] or image.src
  return image
end

-- With no bibliography, an @name is someone's handle. And a report's top headings stand under its headline.
local function tidied(document)
  local cited = document.meta.bibliography ~= nil
  local lower = document.meta["sections-from"] ~= nil
  return document:walk({
    Cite = function(cite)
      local kind = cite.citations[1].id:lower():match("^(%a+)%-")
      if not cited and not REFERENCES[kind or ""] then return cite.content end
    end,
    Table = function(grid)  -- a grid table's widths are shares of a line, and our lines are endless
      grid.colspecs = grid.colspecs:map(function(column) return { column[1] } end)
      return grid
    end,
    Header = function(heading)
      if lower then heading.level = heading.level + 1 end
      return heading
    end,
  })
end

-- Quarto's own tabs and folding callouts need Bootstrap. screen.js makes tabs of these.
local function tabs(tabset)
  local panels = pandoc.Blocks({})
  for _, tab in ipairs(tabset.tabs) do
    local title = pandoc.Div(pandoc.Para(pandoc.Strong(quarto.utils.as_inlines(tab.title))), { class = "tab-title" })
    panels:insert(pandoc.Div(pandoc.Blocks({ title }) .. quarto.utils.as_blocks(tab.content), { class = "tab" }))
  end
  return pandoc.Div(panels, { class = "tabs" })
end

local function boxed(callout)
  local classes = "box box-" .. callout.type
  if callout.collapse ~= nil then
    classes = classes .. (pandoc.utils.stringify(callout.collapse) == "true" and " folds" or " folds unfolded")
  end
  return pandoc.Div(quarto.Callout(callout), { class = classes })
end

if FORMAT == "html" then
  return { { Pandoc = tidied }, {
    Image = own_picture,
    Tabset = tabs,
    Callout = boxed,
  } }
end

-- A PDF or a pasted post travels without the files beside it, so a relative link needs the site's address.
local function linked_from(base)
  return function(link)
    if link.target:match("^%a[%w+.-]*:") or link.target:match("^#") then return link end
    if base == "" then return FORMAT == "typst" and link.content or link end
    link.target = link.target:match("^/") and base:match("^%a+://[^/]+") .. link.target or base .. link.target
    return link
  end
end

if FORMAT ~= "typst" then
  local function whole_address(image)
    if page.address ~= "" and not image.src:match("^%a+:") then image.src = page.address .. image.src end
    return image
  end
  local function one_column(element)
    for _, name in ipairs({ "layout", "layout-ncol", "layout-nrow" }) do element.attributes[name] = nil end
    return element
  end
  return {
    { Pandoc = tidied },
    { Image = own_picture, Tabset = tabs, Div = one_column, FloatRefTarget = one_column },
    { Link = linked_from(page.address), Image = whole_address },
  }
end

-- Typst fails on a link to a place that is not in the document.
local function inner_links(document)
  local places = {}
  local function note(element) places["#" .. element.identifier] = true end
  document:walk({ Header = note, Div = note, Span = note })
  return document:walk({ Link = function(link)
    if link.target:match("^#") and not places[link.target] then return link.content end
  end })
end

local function with_filename(listing)
  if not listing.filename then return nil end
  return { pandoc.Para(pandoc.Strong(listing.filename)), listing.code_block }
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
  file:write('#import "print.typ": *\n', pandoc.write(note:walk({ Link = function(link) return link.target:match("^#") and link.content or linked_from(page.front)(link) end }), "typst", { highlight_method = "none" }))
  file:close()
  document.blocks:insert(1, typst('#note(include "note.typ")'))
  return document
end

return {
  { Pandoc = tidied },
  { Image = own_picture, Tabset = tabs, DecoratedCodeBlock = with_filename },
  { Link = linked_from(page.address), Para = block_at_mark, Plain = block_at_mark },
  { Pandoc = inner_links },
  { Pandoc = with_note },
}
