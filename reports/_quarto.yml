# Options here stand under the front matter of each notebook in this folder. docs/quarto.md lists them.
project:
  pre-render: theme/bare-render.ts   # pressrow fills the prose, so Quarto alone cannot render these
