// Talking to the server, and telling the user when that fails.
export const $ = (id) => document.getElementById(id);

// A token comes in the address's fragment, which browsers never send, and lasts as long as the tab.
function takeToken() {
  if (!location.hash.startsWith("#token=")) return;
  sessionStorage.token = decodeURIComponent(location.hash.slice("#token=".length));
  history.replaceState(null, "", location.pathname);
}
takeToken();
addEventListener("hashchange", takeToken);
$("unlock").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.token = $("token").value.trim();
  location.reload();
};

export function clearError() {
  $("error").hidden = true;
}
export function showError(error) {
  $("error").textContent = error.message;
  $("error").hidden = false;
}
$("error").onclick = clearError;
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});

export async function send(method, path, body) {
  const headers = sessionStorage.token ? { authorization: `Bearer ${sessionStorage.token}` } : {};
  if (typeof body === "string") headers["content-type"] = "application/json";
  const reply = await fetch(path, { method, headers, body }).catch(() => {
    throw new Error("The server does not answer. Start it again; all that was shown as saved is safe.");
  });
  $("unlock").hidden = reply.status !== 401;
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({}));
  throw new Error(detail ?? `The server failed (${reply.status}). Its terminal says why.`);
}

export const get = async (path, query = {}) => (await send("GET", `/api/${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body = {}) => (await send("POST", `/api/${path}`, JSON.stringify(body))).json();
