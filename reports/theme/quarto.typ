// Quarto's own definitions, for callouts, cross-references and panels; then our look.
$numbering.typ()$
$definitions.typ()$
#import "print.typ": *
$for(header-includes)$
$header-includes$
$endfor$
#show: article
#show figure: set block(breakable: true)
#show figure: set align(left)
#show figure.caption: it => block(sticky: true, width: 100%, align(left, text(font: sans, size: 10pt, weight: 600, it)))
$if(section-numbering)$
// The headline is the only heading of level 1, so sections count from level 2.
#set heading(numbering: (..levels) => if levels.pos().len() <= 1 + $if(number-depth)$$number-depth$$else$6$endif$ {
  numbering("1.1", ..levels.pos().slice(1))
})
$endif$

$if(toc)$
#outline(title: none, target: heading.where(level: 2))
$endif$

$body$
