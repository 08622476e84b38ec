// Quarto's own definitions, for callouts, cross-references and panels; then our look.
$numbering.typ()$
$definitions.typ()$
#import "print.typ": *
$for(header-includes)$
$header-includes$
$endfor$
#show: article.with(numbered: $if(section-numbering)$true$else$false$endif$, depth: $if(number-depth)$$number-depth$$else$6$endif$)

$if(toc)$
#outline(title: none, target: heading.where(level: 2))
$endif$

$body$
