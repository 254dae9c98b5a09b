R"embedded(// The solution as a list. It holds one page of rows, so half a million moves cost no more than a
// thousand, and a row at either end leads to the next page.

class MoveList {
  static pageLength = 1000;

  constructor(wordsFor, onChoice) {
    this.list = byId("list");
    this.wordsFor = wordsFor;
    this.list.addEventListener("click", (event) => {
      const row = event.target.closest("[data-number]");
      if (!row || event.detail > 1) return; // the first click may have turned the page
      this.chosen = Number(row.dataset.number);
      onChoice(this.chosen);
    });
  }

  // For a solution of so many moves.
  reset(count) {
    this.count = count;
    this.first = null;
    this.list.style.setProperty("--number-width", `${String(count).length}ch`);
  }

  // A row that was clicked stays under the pointer; any other goes to the middle.
  follow(number) {
    const first = number - (number % MoveList.pageLength);
    const isTurned = first !== this.first;
    if (isTurned) this.fill(first);
    const row = byId(`move-${number}`);
    this.list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    row.setAttribute("aria-selected", true);
    this.list.setAttribute("aria-activedescendant", row.id);
    if (number === this.chosen && !isTurned) return;
    this.chosen = null;
    this.list.scrollTop = row.offsetTop - Math.max(0, this.list.clientHeight - row.offsetHeight) / 2;
  }

  fill(first) {
    const last = Math.min(first + MoveList.pageLength - 1, this.count);
    this.first = first;
    this.list.replaceChildren();
    if (first > 0) this.add(first - 1, "", "Earlier moves");
    for (let number = first; number <= last; ++number)
      this.add(number, number || "", number ? this.wordsFor(number) : "Start");
    if (last < this.count) this.add(last + 1, "", "Later moves");
  }

  add(number, label, words) {
    const row = this.list.appendChild(document.createElement("div"));
    row.id = `move-${number}`;
    row.dataset.number = number;
    row.setAttribute("role", "option");
    row.appendChild(document.createElement("span")).textContent = label;
    row.append(words);
  }
}
)embedded"
