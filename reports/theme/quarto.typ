#import "print.typ": *
#show: article

$body$
