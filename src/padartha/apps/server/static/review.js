// The Review view: one lemma at a time, as a concordance.
import { $, clearError, post, showError } from "./client.js";
import { corpus, showConcordance } from "./corpus.js";

const { el, fill, note, link, percent, counted, senseCard, line } = window.Padartha;
const NONE = -1, MORE_LINES = 12;
const skipped = new Set();
let group = null, cursor = 0, upcoming = [];
let work = Promise.resolve(), isLearning = false, isStale = false, era = 0, latestQueue = 0;

// Actions run in the order of their keys, each on the lines that the one before left. Keys typed
// ahead are dropped when the lemma changes or a save fails: they were meant for other lines.
function act(action, always = false) {
  const meantFor = era;
  work = work.then(async () => {
    if (!always && (!group || meantFor !== era)) return;
    clearError();
    await action();
  }).catch((error) => {
    era++;
    $("status").textContent = "";
    showError(error);
  });
  return work;
}

const isOpen = (question) => question.saved === undefined;
const sameWord = (a, b) => a.line.text === b.line.text && a.line.start === b.line.start;

function present(next) {
  group = next ?? null;
  cursor = 0;
  era++;
  $("sense-lines").hidden = true;
  draw();
}

async function fetchQueue() {
  const turn = ++latestQueue;
  const { groups, progress } = await post("queue", { skip: [...skipped] });
  // Replies can overtake one another.
  if (turn === latestQueue) {
    upcoming = groups;
    drawProgress(progress);
  }
  return groups;
}

async function advance() {
  present((await fetchQueue())[0]);
}

// Suggestions on screen stay as they are, so that Enter never accepts one that was not seen.
async function learnMeanwhile() {
  isStale = true;
  if (isLearning) return;
  isLearning = true;
  try {
    while (isStale) {
      isStale = false;
      await fetchQueue();
    }
    drawUpcoming();
  } finally {
    isLearning = false;
  }
}

async function settle(senseOf) {
  const selected = group.questions.filter((question) => question.isSelected);
  const questions = selected.length ? selected : [group.questions[cursor]];
  const picks = questions.map(senseOf);
  if (picks.some((pick) => pick >= group.senses.length)) return;
  $("status").textContent = "Saving…";
  const answers = questions.map(({ line: { text, start, end } }, n) =>
    ({ text, start, end, sense: group.senses[picks[n]]?.id ?? "none" }));
  await post("answers", { answers });
  questions.forEach((question, n) => Object.assign(question, { saved: picks[n], isSelected: false }));
  $("status").textContent = `Saved ${counted(answers.length, "answer")} for ${group.lemma}`;
  const later = group.questions.findIndex((question, n) => n >= cursor && isOpen(question));
  const next = later >= 0 ? later : group.questions.findIndex(isOpen);
  if (next >= 0) cursor = next;
  draw();
  if (next >= 0) learnMeanwhile(); else await advance();
}

async function undo() {
  const { groups: [undone] } = await post("undo");
  learnMeanwhile();
  $("status").textContent = undone ? `Took back ${counted(undone.questions.length, "answer")}` : "Nothing to undo";
  if (!undone) return;
  const here = undone.questions.map((old) => group?.questions.find((question) => sameWord(question, old)));
  if (!here.every(Boolean)) return present(undone);
  for (const question of here) delete question.saved;
  cursor = group.questions.indexOf(here[0]);
  draw();
}

async function showLemma(lemma, pos, count) {
  const { groups } = await post("queue", { lemma, count: Math.min(count, 500) });
  if (!groups.length) throw new Error(`The corpus has no open question about ${lemma}. Give a lemma, not an inflected form.`);
  present(groups.find((found) => found.pos === pos) ?? groups[0]);
}

function change(edit) {
  return () => act(() => { edit(group.questions[cursor]); draw(); });
}
const move = (step, extend) => change((question) => {
  cursor = Math.max(0, Math.min(group.questions.length - 1, cursor + step));
  if (extend) question.isSelected = group.questions[cursor].isSelected = true;
});
const suggest = (step) => change((question) => {
  question.suggested = (question.suggested + step + group.senses.length) % group.senses.length;
});
const pick = (sense) => act(() => settle(() => sense));
const ACTIONS = {
  accept: () => act(() => settle((question) => question.saved ?? question.suggested)),
  none: () => pick(NONE),
  undo: () => act(undo, true),
  skip: () => act(() => { skipped.add(group.lemma); return advance(); }),
  more: () => act(() => showLemma(group.lemma, group.pos, group.questions.length + MORE_LINES)),
  all: change(() => {
    const open = group.questions.filter(isOpen), wanted = !open.every((question) => question.isSelected);
    for (const question of open) question.isSelected = wanted;
  }),
};
for (const [id, action] of Object.entries(ACTIONS)) {
  $(id).onclick = () => { $("questions").focus({ preventScroll: true }); action(); };
}
$("find").onsubmit = (event) => {
  event.preventDefault();
  $("questions").focus();
  act(() => showLemma($("wanted").value.trim(), null, MORE_LINES), true);
};

// Keys are known by their place, not their letter, so that they work under any keyboard layout.
function actionOf({ code, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
  if (ctrlKey || metaKey || altKey) return code === "KeyZ" && !altKey && !shiftKey && !repeat && ACTIONS.undo;
  const down = move(1, shiftKey), up = move(-1, shiftKey);
  const moving = { ArrowDown: down, KeyJ: down, ArrowUp: up, KeyK: up, ArrowRight: suggest(1), ArrowLeft: suggest(-1) };
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  const deciding = digit ? () => pick(digit[1] === "0" ? NONE : digit[1] - 1) : {
    Enter: ACTIONS.accept, NumpadEnter: ACTIONS.accept, KeyU: ACTIONS.undo, KeyS: ACTIONS.skip,
    KeyM: ACTIONS.more, KeyA: ACTIONS.all,
    Space: change((question) => { question.isSelected = !question.isSelected; }),
    Escape: change(() => group.questions.forEach((question) => { question.isSelected = false; })),
  }[code];
  // A key held down must not answer line after line.
  return moving[code] ?? (deciding && repeat ? () => {} : deciding);
}
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  const isPressing = event.target.matches("a, button") && ["Enter", "Space"].includes(event.code);
  const action = !$("review-view").hidden && !isTyping && !isPressing && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});

function drawProgress({ ambiguous, waiting, answered, unplaced, expected_accuracy: accuracy }) {
  $("meter").value = accuracy ?? 0;
  $("progress").textContent = [
    `${answered.toLocaleString("en")} answered`,
    `${waiting.toLocaleString("en")} of ${counted(ambiguous, "ambiguous word")} open`,
    accuracy !== null && `the model expects ${(100 * accuracy).toFixed(1)}% to be right`,
    unplaced && `${counted(unplaced, "answer")} kept that this model cannot place`,
  ].filter(Boolean).join(" · ");
}

function drawUpcoming() {
  const others = upcoming.filter(({ lemma }) => lemma !== group?.lemma).slice(0, 8);
  fill($("upcoming"), others.map(({ lemma, pos, questions }) => el("button.button", {
    lang: corpus.language,
    onclick: () => act(() => showLemma(lemma, pos, questions.length), true),
  }, lemma)));
}

function questionRow(question, n) {
  const sense = question.saved ?? question.suggested, gloss = group.senses[sense]?.gloss ?? "no sense fits";
  const box = el("input", {
    type: "checkbox", checked: Boolean(question.isSelected), tabIndex: -1, ariaLabel: "Select this line",
    onchange: change(() => { question.isSelected = !question.isSelected; }),
  });
  const verdict = el(".verdict", { title: gloss },
    isOpen(question) ? el("kbd", {}, sense + 1) : `✓ ${sense + 1}`, el("span", { lang: corpus.language }, ` ${gloss}`));
  const row = el(".question", { id: `line-${n}`, role: "option", ariaSelected: Boolean(question.isSelected) },
    box, line(question.line, corpus.language, change(() => { cursor = n; })), verdict);
  row.classList.toggle("current", n === cursor);
  row.classList.toggle("saved", !isOpen(question));
  return row;
}

function senseRow(sense, n) {
  const question = group.questions[cursor];
  const openSense = sense.id && (() => showConcordance($("sense-lines"), sense.gloss, { sense: sense.id }));
  const card = senseCard(sense, question.probabilities[n], { categories: group.categories, lang: corpus.language, openSense });
  if (!sense.id) card.append(note("The wordnet lacks this meaning, so it is saved as “no sense fits”."));
  const onclick = ({ target }) => { if (!target.matches(".pd-link")) pick(n); };
  const row = el(".option", { onclick }, el("button.button", { ariaLabel: `Sense ${n + 1}` }, n + 1), card);
  row.classList.toggle("suggested", n === (question.saved ?? question.suggested));
  return row;
}

function drawFinished() {
  const again = () => act(() => { skipped.clear(); return advance(); }, true);
  if (!corpus.texts.length) fill($("finished"), "There is nothing to review yet. Paste a text under Read, or add a file under Corpus.");
  else if (skipped.size) fill($("finished"), "Only skipped lemmas are left. ", link("Show them again.", again));
  else fill($("finished"), "Every ambiguous word has an answer. Export them under Corpus.");
}

function draw() {
  $("asking").hidden = !group;
  $("finished").hidden = Boolean(group);
  if (!group) return drawFinished();
  const lang = corpus.language, { left, word, right } = group.questions[cursor].line;
  fill($("lemma"), el("span.pd-lemma", { lang }, group.lemma),
    note(`${group.pos} · ${counted(group.senses.length, "sense")} · ${counted(group.questions.length, "line")}`));
  fill($("questions"), group.questions.map(questionRow)).setAttribute("aria-activedescendant", `line-${cursor}`);
  fill($("context"), left, el("mark", {}, word), right).lang = lang;
  const senses = fill($("senses"), group.senses.map(senseRow)), suggested = senses.querySelector(".suggested");
  senses.scrollTop = suggested ? suggested.offsetTop + suggested.offsetHeight - senses.clientHeight : 0;
  drawUpcoming();
  $("questions").children[cursor].scrollIntoView({ block: "nearest" });
  if (document.activeElement !== $("wanted")) $("questions").focus({ preventScroll: true });
}

export const showReview = () => act(advance, true);
