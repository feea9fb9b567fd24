"use strict";

function element(tag, parent, text = "", kind = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className: kind }));
}

// A table that is too wide for the screen becomes a list of rows, each cell beside its heading.
const fitting = new ResizeObserver((boxes) => requestAnimationFrame(() => boxes.forEach(({ target }) => fit(target))));
function fit(box) {
  const table = box.querySelector("table");
  table.classList.remove("stacked");
  if (box.scrollWidth <= box.clientWidth) return;
  const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent);
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex] ?? "";
  table.classList.add("stacked");
}
document.querySelectorAll(".scroll:has(table)").forEach((box) => fitting.observe(box));

// The names of files become links only where the files are, and so not in a page that was mailed.
if (location.pathname.endsWith("/results/report.html")) {
  const probe = new Image();
  probe.onload = () => document.querySelectorAll("a[data-file]").forEach((link) => (link.href = link.dataset.file));
  probe.src = document.body.dataset.probe;
}

const fold = (word) => word.trim().normalize("NFC").toLowerCase();
const entries = new Map(JSON.parse(document.getElementById("lookup-words").textContent));
const folded = new Map([...entries.keys()].reverse().map((word) => [fold(word), word]));
const input = document.getElementById("lookup-input");
const answer = document.getElementById("lookup-answer");

function listWords(parent, words) {
  words.forEach((word, place) => {
    if (place) parent.append(", ");
    element(entries.has(word) ? "button" : "span", parent, word, "word");
  });
}

function lookUp() {
  const typed = fold(input.value);
  const word = entries.has(input.value) ? input.value : folded.get(typed);
  answer.replaceChildren();
  if (!typed) return;
  if (word === undefined) {
    const begun = [...entries.keys()].filter((known) => fold(known).startsWith(typed));
    const line = element("p", answer, `“${input.value.trim()}” is not among the words in this page. `);
    if (begun.length) line.append("These begin so: ");
    listWords(line, begun.slice(0, 10));
    if (begun.length > 10) line.append(` and ${begun.length - 10} more`);
    return;
  }
  const [verdict, companies] = entries.get(word);
  const line = element("p", answer);
  element("b", line, word);
  if (verdict) line.append(`: ${verdict}`);
  const list = element("dl", answer);
  for (const [where, count, nearest] of companies) {
    element("span", element("dt", list, `${where} `), `${count.toLocaleString("en")} ${count === 1 ? "time" : "times"}`, "note");
    listWords(element("dd", list), nearest);
  }
}

input.addEventListener("input", lookUp);
document.addEventListener("click", ({ target }) => {
  if (!target.matches("button.word")) return;
  input.value = target.textContent;
  lookUp();
  document.getElementById("lookup").scrollIntoView({ block: "nearest" });
});
lookUp();
