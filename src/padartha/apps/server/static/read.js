// The Read view. The server renders the text, just as it does for `--to html`.
import { $, clearError, get, post, send } from "./client.js";

const { el, fill, link, mount } = window.Padartha;
let latest = 0;

async function show(request, ...caption) {
  const turn = ++latest;
  clearError();
  fill($("reading"), "Tagging…");
  const { model, html } = await request.finally(() => turn === latest && fill($("reading")));
  if (turn !== latest) return;
  // The one place where markup enters the page; the server has escaped all text in it.
  $("rendered").innerHTML = html;
  mount();
  fill($("reading"), el("span", {}, `Tagged by ${model}`), ...caption);
}

export function readStored(text, passage = 0) {
  location.hash = "read";
  const turn = (label, to) => to >= 0 && to < text.passages && link(label, () => readStored(text, to));
  const part = text.passages > 1 ? `, part ${passage + 1} of ${text.passages}` : "";
  return show(get(`texts/${text.id}`, { passage }),
    el("span", {}, `· ${text.name}${part}`), turn("‹ Previous", passage - 1), turn("Next ›", passage + 1));
}

export function pickFile(use) {
  $("file").onchange = async () => {
    const [file] = $("file").files, bytes = await file.arrayBuffer();
    $("file").value = "";
    const reply = await send("POST", `/api/decode?${new URLSearchParams({ name: file.name })}`, bytes);
    await use(file.name, await reply.text());
  };
  $("file").click();
}

const tag = () => show(post("read", { text: $("input").value, model: $("model").value || null }));
let fileName = null;

$("tag").onclick = tag;
$("model").onchange = () => $("input").value && tag();
$("input").onkeydown = (event) => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) tag(); };
$("input").oninput = (event) => {
  fileName = null;
  if (event.inputType === "insertFromPaste") tag();
};
$("open").onclick = () => pickFile((name, text) => {
  fileName = name;
  $("input").value = text;
  return tag();
});
$("add").onclick = async () => {
  const text = $("input").value, opening = text.trim().split(/\s+/, 5).join(" ");
  const name = [...(fileName ?? (opening ? `${opening}…` : "The box"))].slice(0, 100).join("");
  await post("texts", { name, text });
  location.hash = "review";
};
