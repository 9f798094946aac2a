"use strict";

function sortBy(head) {
  const body = head.closest("table").tBodies[0];
  const sign = head.getAttribute("aria-sort") === "descending" ? 1 : -1;
  for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const collator = new Intl.Collator("en", { numeric: true });
  const entries = Array.from(body.rows, (row) => {
    const text = row.cells[head.cellIndex].textContent;
    return { row, text, value: parseFloat(text.replaceAll(",", "")) };
  });
  // Empty cells go last in both directions.
  entries.sort((a, b) => !a.text - !b.text || sign * (a.value - b.value || collator.compare(a.text, b.text)));
  body.replaceChildren();
  for (const { row } of entries) body.append(row);
}

function filterBy(input) {
  const words = input.value.toLowerCase().split(/\s+/);
  const rows = input.parentNode.querySelector("tbody").rows;
  let shown = 0;
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
    if (!row.hidden) shown += 1;
  }
  input.nextElementSibling.value = `${shown} of ${rows.length}`;
}

for (const head of document.querySelectorAll(".sortable th")) {
  head.tabIndex = 0;
  head.addEventListener("click", () => sortBy(head));
  head.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(head));
}
for (const input of document.querySelectorAll("input[type=search]")) {
  input.addEventListener("input", () => filterBy(input));
}
