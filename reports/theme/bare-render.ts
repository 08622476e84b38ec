// Run by `quarto render` or `quarto preview` on a notebook here, which would show its templates unfilled.
console.error("pressrow fills this notebook's prose, so Quarto alone cannot render it.");
console.error("Run `pressrow preview`, or `pressrow preview --feature NAME`.");
Deno.exit(1);
