// The bar below every view, with the rules that hold for the whole puzzle. It keeps nothing: it shows
// what the puzzle's text says, and rewrites that.

class RulesBar {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.fields = byId("rules").elements;
    byId("rules").addEventListener("change", ({ target }) => this.apply(target));
    byId("corners").addEventListener("click", () => app.attempt((signal) => app.reread(["-blocks", "corners"], signal)));
    addEventListener("pointerdown", ({ target }) => this.closeUnlessIn(target));
    addEventListener("blur", () => this.closeUnlessIn(document.activeElement)); // for a tap in Play's frame
  }

  /** @param {Element} element */
  closeUnlessIn(element) {
    if (!byId("rules").contains(element)) byId("rules").querySelector("details").open = false;
  }

  /** @param {HTMLInputElement|HTMLSelectElement} field */
  apply({ name, type, value, checked }) {
    const { app } = this;
    if (name === "patience") {
      app.closeFrame(); // so that it searches again
      return app.refresh();
    }
    if (!app.drawing) return; // The text is being read, and then the bar is shown anew.
    if (name === "order") {
      app.attempt((signal) => this.putInOrder(app.drawing.copy(), value, signal));
    } else {
      app.redraw(app.drawing.copy({ [name]: type === "checkbox" ? checked : value }));
    }
  }

  /**
   * The reader gives a goal to a start that comes alone.
   * @param {Drawing} drawing
   * @param {string} order
   * @param {AbortSignal} signal
   */
  async putInOrder(drawing, order, signal) {
    const spaced = (line) => (drawing.pieces.length < 10 ? [...line].join(" ") : line);
    const start = new Source({ text: gridLines(drawing, "start").map(spaced).join("\n") });
    const { pieces } = drawingFrom((await this.app.solver.show(start, ["-goal", order], signal)).ascii);
    const places = new Map(pieces.map((piece) => [piece.name, piece.places]));
    for (const piece of drawing.pieces) piece.places = places.get(piece.name);
    this.app.redraw(drawing);
  }

  /** @param {Drawing | null} drawing @param {boolean} isBlocks */
  show(drawing, isBlocks = false) {
    const { metric, lengthwise, interchangeable, order } = this.fields;
    byId("rules").hidden = !drawing;
    if (!drawing) return;
    const optionFor = (value) => metric.querySelector(`[value=${value}]`);
    metric.value = drawing.metric;
    optionFor("push").disabled = !drawing.hasTilesAndOneGap;
    lengthwise.checked = drawing.lengthwise;
    interchangeable.checked = drawing.interchangeable;
    order.value = "";
    order.hidden = !(drawing.isNumbered && drawing.hasTilesAndOneGap && drawing.nextNumber === null);
    byId("corners").hidden = !isBlocks;
    const usual = drawing.usualMetric;
    const how = drawing.metric === usual ? "the same way" : `${optionFor(usual).text} as one move`;
    byId("books").textContent = `Books count ${how}.`;
    byId("books").hidden = drawing.pieces.length === 0;
  }
}
