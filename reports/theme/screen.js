// Each word that is typed must start a word of the text, accents and punctuation aside.
const wordsOf = (text) => text.normalize("NFKD").replace(/[\p{M}.'’]/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const matches = (typed, text) => wordsOf(typed).every((start) => wordsOf(text).some((word) => word.startsWith(start)));

// With no script, the lists of names are there whole.
for (const search of document.querySelectorAll("input.find")) {
  const show = () => {
    for (const link of document.querySelectorAll(".picker a")) link.hidden = !matches(search.value, link.textContent);
    document.querySelector(".none-found").hidden = !!document.querySelector(".picker a:not([hidden])");
  };
  search.hidden = false;
  search.addEventListener("input", show);
  search.addEventListener("keydown", (event) => event.key === "Enter" && document.querySelector(".picker a:not([hidden])")?.click());
}

// Long tables sort by any column, on the order that was worked out from their values. Totals stay last.
for (const table of document.querySelectorAll("figure.table table")) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  if (rows.length < 5) continue;
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const place = (row) => ("n" in row.cells[column].dataset ? sign * row.cells[column].dataset.n : 1e9);
      body.append(...[...rows].sort((one, other) => place(one) - place(other)));
    });
  });

  if (rows.length < 30) continue;
  const search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search this table" });
  search.setAttribute("aria-label", search.placeholder);
  search.addEventListener("input", () => {
    // A row's own name comes before a mention of it in other rows.
    const named = rows.filter((row) => matches(search.value, row.cells[0].textContent));
    const found = named.length ? named : rows.filter((row) => matches(search.value, [...row.cells].map((cell) => cell.textContent).join(" ")));
    for (const row of rows) row.hidden = !found.includes(row);
  });
  table.parentElement.before(search);
}

// A score or a record stays on one line, which CSS alone cannot ask for.
for (const holder of document.querySelectorAll("h1, h2, h3, p, li, td, strong, a")) {
  for (const text of [...holder.childNodes].filter((node) => node instanceof Text && /\d–\d/.test(node.data))) {
    const whole = (textContent) => Object.assign(document.createElement("span"), { className: "whole", textContent });
    text.replaceWith(...text.data.split(/((?:\b[WL] )?\d+–\d+)/).map((part, at) => (at % 2 ? whole(part) : part)));
  }
}

// With no script, a tabset shows its tabs one after another, and a folding callout stays open.
for (const tabset of document.querySelectorAll(".tabs")) {
  const panels = [...tabset.children];
  const bar = Object.assign(document.createElement("div"), { role: "tablist" });
  const show = (chosen) => panels.forEach((panel, at) => {
    panel.hidden = at !== chosen;
    bar.children[at].ariaSelected = at === chosen;
  });
  panels.forEach((panel, at) => {
    const title = panel.querySelector(".tab-title");
    bar.append(Object.assign(document.createElement("button"), { role: "tab", textContent: title.textContent.trim(), onclick: () => show(at) }));
    panel.role = "tabpanel";
    title.remove();
  });
  tabset.prepend(bar);
  show(0);
}
for (const callout of document.querySelectorAll(".folds blockquote")) {
  const folded = Object.assign(document.createElement("details"), { open: callout.closest(".folds").matches(".unfolded") });
  const summary = document.createElement("summary");
  summary.append(...callout.firstElementChild.childNodes);
  callout.firstElementChild.remove();
  folded.append(summary, ...callout.childNodes);
  callout.append(folded);
}

// A link to a folded heading unfolds it.
const unfold = () => document.getElementById(decodeURIComponent(location.hash.slice(1)))?.closest("details")?.setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();

const replaced = document.getElementById("replaced");
if (replaced && /\/versions\/\d+\//.test(location.pathname)) {
  const link = replaced.content.querySelector("a");
  link.href = link.dataset.href;
  replaced.replaceWith(replaced.content);
}
