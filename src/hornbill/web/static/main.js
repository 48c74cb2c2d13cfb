// The address holds the whole state, so every view can be linked to and reloaded.
import { about } from "./api.js";
import { compound } from "./compound.js";
import { el } from "./dom.js";
import { review } from "./review.js";
import { text } from "./text.js";
import { analogy, expand, word } from "./words.js";

const views = new Map(Object.entries({ compound, word, expand, analogy, text, table: review }));
const main = document.querySelector("main");

function render() {
  const state = Object.fromEntries(new URLSearchParams(location.search));
  const name = views.has(state.view) ? state.view : "compound";
  for (const tab of document.querySelectorAll("nav a")) {
    if (tab.search === `?view=${name}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  document.title = state.q ? `${state.q} · hornbill` : "hornbill";

  const results = el("div", { "aria-live": "polite" });
  async function show(work) {
    const waiting = setTimeout(() => results.replaceChildren(el("p", { class: "quiet" }, "Working…")), 300);
    const content = await work().catch((error) => el("p", { role: "alert" }, error.message));
    clearTimeout(waiting);
    results.replaceChildren(el("div", null, content));
  }
  const focused = document.activeElement?.name;
  main.replaceChildren(...views.get(name)(state, show), results);
  const fields = [...main.querySelectorAll("form [name]")];
  (fields.find((input) => input.name === focused) ?? (state.q ? main : fields[0]) ?? main).focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  const anchor = event.target.closest("a");
  if (anchor?.pathname !== "/" || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", anchor.href);
  render();
  scrollTo(0, 0);
});
addEventListener("popstate", render);
const record = Object.entries(about.record).map((entry) => entry.join(" "));
document.querySelector("footer").append(`${record.join(" · ")} · `, el("a", { href: "/openapi.json" }, "API"));
render();
