// The Corpus view: its texts, its profile, its concordances and its exports.
import { $, get, post, send } from "./client.js";
import { pickFile, readStored } from "./read.js";

const { el, fill, note, link, counted, pathName, line, concordance, chart } = window.Padartha;
export let corpus = null;

export async function refreshCorpus() {
  corpus = await get("corpus");
  $("summary").textContent = `Model ${corpus.model} · ${counted(corpus.texts.length, "text")}`;
  if (!$("model").options.length) {
    fill($("model"), new Option("Model: by language", ""), corpus.models.map((name) => new Option(name, name)));
  }
  return corpus;
}

export async function showConcordance(card, title, query) {
  const { total } = await get("concordance", { ...query, limit: 0 });
  const open = ({ text, passage }) => readStored(corpus.texts.find(({ id }) => id === text), passage);
  await concordance(card, title, total, async (offset) => {
    const { lines } = await get("concordance", { ...query, offset });
    return lines.map((found) => line(found, corpus.language, () => open(found)));
  });
}

export async function showCorpus() {
  const remove = async ({ id, name }) => {
    if (!confirm(`Remove ${name} from the corpus?`)) return;
    await send("DELETE", `/api/texts/${id}`);
    await redraw();
  };
  const rows = corpus.texts.map((text) => el(".text", {},
    link(text.name, () => readStored(text)), note(counted(text.tokens, "token")), note(link("Remove", () => remove(text)))));
  fill($("texts"), rows.length ? rows : note("There are no texts yet."));
  $("corpus-lines").hidden = true;
  const { counts, categories } = await get("profile");
  const open = (category) => showConcordance($("corpus-lines"), pathName(categories, category), { category });
  fill($("profile"), el(".pd-title", {}, "Categories"), chart(categories, Object.entries(counts), open));
}

const redraw = () => refreshCorpus().then(showCorpus);

$("add-file").onclick = () => pickFile((name, text) => post("texts", { name, text }).then(redraw));
for (const to of ["conllu", "cfilt"]) {
  // Fetched rather than linked, because a link cannot carry the token.
  $(`export-${to}`).onclick = async () => {
    const href = URL.createObjectURL(await (await send("GET", `/api/export?to=${to}`)).blob());
    el("a", { href, download: `reviewed.${to}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
