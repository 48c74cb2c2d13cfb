import { api } from "./api.js";
import { address, card, compoundLink, el, form, table } from "./dom.js";

export function text(state, show) {
  function scan({ passage }) {
    sessionStorage.setItem("passage", passage); // Too long for an address, but Back should keep it.
    show(async () => highlighted(passage, await api("scan", {}, { method: "POST", json: { text: passage } })));
  }
  const passage = sessionStorage.getItem("passage");
  if (passage) scan({ passage });
  const box = el("label", null, "Text", el("textarea", { name: "passage", rows: 7, required: true }, passage));
  return [el("h1", null, "Find the compounds in a text"), form("Find", box, scan)];
}

function highlighted(passage, found) {
  if (!found.length) return el("p", { class: "notice" }, "No compounds were found.");
  const letters = Array.from(passage); // Offsets count code points, which JavaScript strings do not.
  const name = (one) => (/[\s-]/.test(one.compound) ? `${one.modifier} ${one.head}` : one.compound);
  const pieces = [];
  let reached = 0;
  for (const one of found.filter((one, at) => found.slice(0, at).every((earlier) => earlier.end < one.end))) {
    const start = Math.max(one.start, reached);
    const href = address({ view: "compound", q: name(one), context: one.sentence });
    pieces.push(letters.slice(reached, start).join(""), el("a", { href, title: one.paraphrase }, letters.slice(start, one.end).join("")));
    reached = one.end;
  }
  const rows = found.map((one) => [compoundLink(name(one), one.sentence), one.paraphrase, one.relation]);
  return [
    card("", el("div", { class: "passage" }, pieces, letters.slice(reached).join(""))),
    card("", table(["compound", "reading", "relation"], rows)),
  ];
}
