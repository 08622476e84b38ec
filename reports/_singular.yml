# With `column.person: I`, these words of every template are swapped, in this order. Names and your own text are not.
We are: I am
we are: I am
We were: I was
we were: I was
We: I
we: I
Our: My
our: my
ours: mine
ourselves: myself
us: me
