// The page's three views, and which of them shows.
import { $, clearError } from "./client.js";
import { refreshCorpus, showCorpus } from "./corpus.js";
import "./read.js";
import { showReview } from "./review.js";

const VIEWS = { read: () => {}, review: showReview, corpus: showCorpus };

async function route() {
  clearError();
  const { texts } = await refreshCorpus();
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(VIEWS, asked) ? asked : texts.length ? "review" : "read";
  for (const view of Object.keys(VIEWS)) {
    $(`${view}-view`).hidden = view !== name;
    document.querySelector(`nav a[href="#${view}"]`).ariaCurrent = view === name ? "page" : null;
  }
  await VIEWS[name]();
}

addEventListener("hashchange", route);
route();
