// Brings tagged blocks to life: legend, slider, details, chart and concordance.
// A notebook runs this once for each display. Text only ever enters the page as text nodes.
window.Padartha ??= (() => {
  "use strict";
  const WHOLE = 1000, CONTEXT = 90, PAGE = 200;
  const REASONS = {
    "unknown-word": "The wordnet does not have this word.",
    "guess": "The category is guessed from the word's form and context.",
    "only-sense": "The word has only one sense.",
    "backed-off": "No sense is sure enough, but the category is.",
    "abstained": "Neither sense nor category is sure enough.",
    "given": "A person labelled this word.",
  };

  function el(name, properties, ...children) {
    const [tag, ...classes] = name.split(".");
    const node = Object.assign(document.createElement(tag || "div"), properties);
    node.classList.add(...classes);
    return fill(node, ...children);
  }
  function fill(node, ...children) {
    node.replaceChildren(...children.flat().filter((child) => child || child === 0));
    return node;
  }
  const percent = (share) => `${Math.round(100 * share)}%`;
  const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
  const note = (...text) => el(".pd-note", {}, ...text);
  const link = (text, onclick, more) => el("button.pd-link", { onclick, ...more }, text);
  const closer = (onclick) => el("button.pd-link.pd-close", { onclick, ariaLabel: "Close" }, "✕");
  const pathName = (categories, id) => categories[id].path.map((n) => categories[n].name).join(" › ");

  function chip(categories, id, open, name = categories[id].name) {
    const properties = { title: pathName(categories, id), onclick: open && (() => open(id)) };
    return el(`${open ? "button" : "span"}.pd-chip.pd-c${categories[id].colour}`, properties, name);
  }

  function senseCard(sense, chance, { categories, lang, openSense, openCategory }) {
    const name = sense.id ?? "no synset";
    return el(".pd-sense", {},
      el(".pd-gloss", { lang, dir: "auto" }, sense.gloss),
      el(".pd-facts", {},
        chip(categories, sense.category, openCategory),
        note(openSense ? link(`${name} · concordance`, () => openSense(sense)) : name),
        el("span.pd-chance", {}, percent(chance))),
      sense.synonyms.length > 0 && el(".pd-note", { lang, dir: "auto" }, sense.synonyms.join(", ")),
      sense.counterparts && el(".pd-note.pd-counterparts", {}, sense.counterparts));
  }

  function line({ left, word, right }, lang, onclick) {
    const side = (text) => el("span", {}, el("span", {}, text.replace(/\s+/g, " ")));
    return el(".pd-line", { lang, dir: "auto", onclick }, side(left), el("b", {}, word), side(right));
  }

  // `more(offset)` gives the next lines, so that a long concordance is drawn a page at a time.
  async function concordance(card, title, total, more) {
    const lines = el(".pd-lines");
    const next = link("Show more", async () => {
      next.hidden = true;
      lines.append(...await more(lines.children.length));
      next.hidden = lines.children.length >= total;
    });
    const close = closer(() => { card.hidden = true; });
    fill(card, el(".pd-title", {}, el("span", {}, title), note(counted(total, "line")), close), lines, next);
    card.hidden = false;
    await next.onclick();
    card.scrollIntoView({ block: "nearest" });
  }

  // `counts` has the words whose own category is each id. `unfolded` outlives a redrawing.
  function chart(categories, counts, open, unfolded = new Map()) {
    const totals = new Map(), box = el(".pd-chart");
    for (const [id, count] of counts) {
      for (const above of categories[id].path) totals.set(above, (totals.get(above) ?? 0) + count);
    }
    const ranked = [...totals].sort((a, b) => b[1] - a[1]);
    const below = (id) => ranked.filter(([n]) => categories[n].path.at(-2) === id);
    const rows = (parent) => below(parent).flatMap(([id, total]) => {
      const { name, path, colour } = categories[id], children = below(id);
      const hidesColours = ranked.some(([n]) => categories[n].path.includes(id) && categories[n].colour !== colour);
      const isOpen = unfolded.get(id) ?? (hidesColours && path.length < 3);
      const toggle = () => { unfolded.set(id, !isOpen); fill(box, rows()); };
      const label = el("button.pd-link.pd-branch", { onclick: () => open(id) }, name), bar = el("i");
      label.style.setProperty("--depth", path.length - 1);
      bar.style.width = percent(total / ranked[0][1]);
      const fold = children.length
        ? link(isOpen ? "▾" : "▸", toggle, { ariaLabel: `Kinds of ${name}`, ariaExpanded: isOpen }) : el("span");
      const row = el(`.pd-bar.pd-c${colour}`, {}, fold, label, bar, el("span", {}, total.toLocaleString("en")));
      return [row, ...(isOpen ? rows(id) : [])];
    });
    return fill(box, rows());
  }

  function readBlock(block, categories) {
    const data = JSON.parse(block.nextElementSibling.textContent), nodes = block.querySelectorAll(".pd-w");
    Object.assign(categories, data.categories);
    const words = data.words.map(([lemma, pos, basis, category, levels, chosen, rivals, deciding, expression], n) => ({
      node: nodes[n], lang: block.lang, lemma, pos, basis, category, levels,
      sense: chosen && data.senses[chosen[0]], confidence: chosen?.[1],
      rivals: () => rivals.map(([sense, chance]) => [data.senses[sense], chance]),
      deciding: () => deciding.map(([other, weight]) => [words[other], weight]),
      expression: expression && { lemma: expression[0], ...data.senses[expression[1]] },
    }));
    return words;
  }

  function neighbours(node, way) {
    const parts = [];
    for (let size = 0; size < CONTEXT && (node = node[way]); size += node.textContent.length) parts.push(node.textContent);
    return (way === "previousSibling" ? parts.reverse() : parts).join("");
  }

  class Reader {
    constructor(root) {
      const blocks = [...root.querySelectorAll(".pd-block")];
      this.categories = Object.create(null);
      this.words = blocks.flatMap((block) => readBlock(block, this.categories));
      this.unfolded = new Map();
      this.marked = [];
      this.legend = el(".pd-legend");
      this.slider = el("input", { type: "range", min: 0, max: 100, value: 0, oninput: () => this.paint() });
      this.tally = el("span.pd-note");
      this.details = el(".pd-card.pd-details", { ariaLive: "polite" });
      this.profile = el(".pd-card");
      this.lines = el(".pd-card.pd-concordance", { hidden: true });
      const text = el(".pd-text", { tabIndex: 0, onkeydown: (event) => this.step(event) });
      for (const block of blocks) text.append(block);
      text.onclick = ({ target }) => this.choose(this.words.find((word) => word.node === target));
      const slider = el("label.pd-slider", {}, "Minimum confidence", this.slider, this.tally);
      fill(root, el(".pd-layout", {},
        el(".pd-stack", {}, el(".pd-card", {}, this.legend, slider, text), this.lines),
        el(".pd-stack.pd-side", {}, this.details, this.profile)));
      this.paint();
      this.choose();
    }

    // As with --min-confidence, a doubtful word falls back to its deepest sure category.
    paint() {
      const minimum = this.slider.value * WHOLE / 100, counts = new Map(), { categories } = this;
      let senses = 0, broad = 0;
      for (const word of this.words) {
        const path = word.category === null ? [] : categories[word.category].path;
        const level = path.filter((_, n) => word.levels[n] >= minimum).length - 1;
        word.isSure = Boolean(word.sense) && word.confidence >= minimum;
        word.shown = word.isSure ? word.category : level > 0 ? path[level] : null;
        const classes = ["pd-w", word.basis === "given" && "pd-given"];
        if (word.shown !== null) {
          counts.set(word.shown, (counts.get(word.shown) ?? 0) + 1);
          classes.push(`pd-c${categories[word.shown].colour}`, !word.isSure && "pd-broad");
          if (word.isSure) senses++; else broad++;
        }
        word.node.className = classes.filter(Boolean).join(" ");
        word.node.title = word.isSure ? word.sense.gloss : categories[word.shown]?.name ?? "";
      }
      this.mark();
      this.tally.textContent = `${this.slider.value}% · of ${counted(this.words.length, "word")}, `
        + `${senses} with a sense, ${broad} with only a category (unfilled)`;
      const open = (id) => this.openCategory(id), heads = [];
      for (const id of counts.keys()) {
        const { path, colour } = categories[id];
        heads[colour] = path.find((above) => categories[above].colour === colour);
      }
      const isDivided = (id) => heads.some((other) => other !== id && categories[other].path.includes(id));
      fill(this.legend, heads.map((id) => chip(categories, id, open, categories[id].name + (isDivided(id) ? ", other" : ""))));
      fill(this.profile, el(".pd-title", {}, "Categories"), chart(categories, counts, open, this.unfolded));
    }

    mark() {
      for (const [word, name] of this.marked) word.node.classList.add(name);
    }

    step(event) {
      const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!move && event.key !== "Escape") return;
      event.preventDefault();
      this.choose(move ? this.words[this.words.indexOf(this.chosen) + move] ?? this.chosen : undefined, true);
    }

    choose(word, reveal = false) {
      for (const [old, name] of this.marked) old.node.classList.remove(name);
      this.chosen = word;
      this.marked = word ? [[word, "pd-chosen"], ...word.deciding().map(([other]) => [other, "pd-decider"])] : [];
      this.mark();
      this.details.classList.toggle("pd-open", Boolean(word));
      fill(this.details, word ? this.describe(word) : note("Choose a word to see its senses. ← and → move on."));
      this.details.scrollTop = this.details.parentNode.scrollTop = 0;
      if (reveal || getComputedStyle(this.details).position === "fixed") word?.node.scrollIntoView({ block: "nearest" });
    }

    describe(word) {
      const { categories } = this, { lang, expression } = word, openCategory = (id) => this.openCategory(id);
      const view = { categories, lang, openCategory, openSense: (sense) => this.openSense(sense) };
      const rivals = word.rivals().sort((a, b) => (b[0] === word.sense) - (a[0] === word.sense) || b[1] - a[1]);
      const deciding = word.deciding().map(([other, weight]) => `${other.node.textContent} +${weight}`);
      return [
        el(".pd-title", {}, el("span.pd-lemma", { lang }, word.lemma), note(word.pos), closer(() => this.choose())),
        word.category !== null && note(categories[word.category].path.flatMap((id, n) => [
          n > 0 && " › ", link(categories[id].name, () => openCategory(id), { title: percent(word.levels[n] / WHOLE) })])),
        note(word.basis === "given" && !word.sense ? "A person found that no sense fits." : REASONS[word.basis]),
        deciding.length > 0 && el(".pd-facts.pd-deciding", {}, note("Decided by"), deciding.join(", ")),
        expression && el(".pd-facts", {}, note("Part of"), el("span", { lang }, `${expression.lemma}: ${expression.gloss}`)),
        ...rivals.map(([sense, chance]) =>
          el(sense === word.sense ? ".pd-rival.pd-best" : ".pd-rival", {}, senseCard(sense, chance / WHOLE, view))),
      ];
    }

    openSense({ id, gloss }) {
      this.list(gloss, (word) => word.isSure && word.sense.id === id && (id || word.sense.gloss === gloss));
    }

    openCategory(id) {
      this.list(pathName(this.categories, id), (word) => this.categories[word.shown]?.path.includes(id));
    }

    list(title, belongs) {
      const found = this.words.filter(belongs);
      this.details.classList.remove("pd-open");
      concordance(this.lines, title, found.length, (offset) => found.slice(offset, offset + PAGE).map((word) => {
        const [left, right] = ["previousSibling", "nextSibling"].map((way) => neighbours(word.node, way));
        return line({ left, word: word.node.textContent, right }, word.lang, () => this.choose(word, true));
      }));
    }
  }

  function mount() {
    for (const root of document.querySelectorAll(".padartha")) {
      if (root.querySelector(":scope > .pd-block + script")) new Reader(root);
    }
  }

  return { mount, el, fill, note, link, percent, counted, pathName, senseCard, line, concordance, chart };
})();
window.Padartha.mount();
