"use strict";

const PAGE = 100;
const collator = new Intl.Collator("en", { numeric: true });

function element(name, text = "") {
  const made = document.createElement(name);
  made.textContent = text;
  return made;
}

// Numbers go by value and the rest by text. Empty cells go last in both directions.
function sorted(items, textOf, sign) {
  const keyed = items.map((item) => {
    const text = textOf(item);
    return { item, text, value: parseFloat(text.replaceAll(",", "")) };
  });
  keyed.sort((a, b) => !a.text - !b.text || sign * (a.value - b.value || collator.compare(a.text, b.text)));
  return keyed.map(({ item }) => item);
}

function onSort(table, sort) {
  const heads = table.querySelectorAll("th");
  for (const head of heads) {
    head.tabIndex = 0;
    head.addEventListener("keydown", (event) => event.key === "Enter" && head.click());
    head.addEventListener("click", () => {
      const sign = head.getAttribute("aria-sort") === "descending" ? 1 : -1;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      sort(head.cellIndex, sign);
    });
  }
}

function copyButton(code) {
  const button = element("button", "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: press Ctrl-C";
    }
  });
  return button;
}

function caseRow({ cells, command, notes }) {
  const summary = element("summary");
  for (const part of cells[0].split(/(?=\/)/)) summary.append(part, element("wbr"));
  const code = element("code", command);
  const details = element("details");
  details.append(summary, ...(notes ? [element("p", notes)] : []), code, copyButton(code));
  const row = element("tr");
  row.insertCell().append(details);
  for (const cell of cells.slice(1)) row.insertCell().textContent = cell;
  return row;
}

function startCases(section) {
  const { texts, rows } = JSON.parse(section.querySelector("#case-data").textContent);
  let cases = rows.map((row) => {
    const [name, command, notes, ...rest] = row.map((index) => texts[index]);
    return { cells: [name, ...rest], command, notes, words: [name, notes, ...rest].join(" ").toLowerCase() };
  });
  const [input, output, table, more] = ["input", "output", "table", "#more"].map((one) => section.querySelector(one));
  const body = table.tBodies[0];
  let kept = cases;

  function showMore() {
    const shown = body.rows.length;
    body.append(...kept.slice(shown, shown + Math.max(PAGE, shown)).map(caseRow));
    more.hidden = body.rows.length === kept.length;
    const count = (number) => number.toLocaleString("en");
    output.value = `${count(kept.length)} of ${count(cases.length)} cases`;
    if (!more.hidden) output.value += `, the first ${count(body.rows.length)} shown`;
  }
  function show() {
    const words = input.value.toLowerCase().split(/\s+/);
    kept = cases.filter((one) => words.every((word) => one.words.includes(word)));
    body.replaceChildren();
    showMore();
  }

  input.addEventListener("input", show);
  more.addEventListener("click", showMore);
  onSort(table, (column, sign) => {
    cases = sorted(cases, (one) => one.cells[column], sign);
    show();
  });
  show();
}

for (const table of document.querySelectorAll(".sortable")) {
  const body = table.tBodies[0];
  onSort(table, (column, sign) => {
    const rows = sorted([...body.rows], (row) => row.cells[column].textContent, sign);
    body.replaceChildren();
    for (const row of rows) body.append(row);
  });
}
startCases(document.querySelector("#cases"));

function unfold(hash) {
  const details = document.getElementById(hash.slice(1))?.querySelector("details");
  if (details) details.open = true;
}
for (const link of document.links) link.addEventListener("click", () => unfold(link.hash));
unfold(location.hash);
