// The views that ask the index about words.
import { api } from "./api.js";
import { bar, card, commas, compoundLink, el, field, form, go, grid, table, wordLink } from "./dom.js";

export function word({ q }, show) {
  if (q) {
    show(async () => {
      const [sketch, family] = await Promise.all([api("sketch", { word: q }), api("family", { word: q }).catch((error) => error)]);
      return [el("h2", null, sketch.word), familyOf(family), sketchOf(sketch)];
    });
  }
  const fields = field("Word", { name: "q", value: q, required: true, placeholder: "chain" });
  return [el("h1", null, "A word's compounds and collocates"), form("Look up", fields, (values) => go({ view: "word", ...values }))];
}

function familyOf(family) {
  if (family instanceof Error) return el("p", { class: "notice" }, family.message);
  const { size, senses, relations } = family.all;
  const groups = (title, grouping) =>
    card(
      `${title} (entropy ${grouping.type_entropy.toFixed(2)} bits)`,
      grouping.groups.slice(0, 8).map((group) => {
        const examples = commas(group.compounds.slice(0, 8).map((one) => compoundLink(one)));
        return bar([el("b", null, group.name ?? "no sense"), " ", group.gloss], group.size / size, examples, String(group.size));
      }),
    );
  return grid(groups("Family by sense", senses), groups("Family by relation", relations));
}

function sketchOf({ word, frequency, relations, similar }) {
  const collocate = (one) => [wordLink(one.word), one.examples.map((sentence) => el("div", { class: "quiet" }, sentence))];
  const title = (name) => (name.startsWith("_ ") ? `…${name.slice(1)} ${word}` : name.endsWith(" _") ? `${word} ${name.slice(0, -1)}…` : name.replace("_", " "));
  const cards = Object.entries(relations).map(([name, rows]) =>
    card(title(name), table(["word", "count", "logDice", "MI"], rows.map((one) => [collocate(one), one.count, one.log_dice, one.mi]))),
  );
  const alike = commas(similar.map((match) => wordLink(match.word)));
  return [el("h3", null, `Word sketch, from ${frequency.toLocaleString("en")} uses`), el("p", null, "Similar words: ", alike), grid(cards)];
}

function matches(found) {
  if (!found.length) return el("p", { class: "notice" }, "The index has too little evidence for an answer.");
  return card("", found.map((match) => bar(wordLink(match.word), match.score / found[0].score, match.contexts.join("; "), match.score.toFixed(1))));
}

export function expand({ q }, show) {
  if (q) show(async () => matches(await api("expand", q.split(",").map((seed) => ["seed", seed.trim()]))));
  const fields = field("Words of one kind, with commas between", { name: "q", value: q, required: true, placeholder: "green, yellow" });
  return [el("h1", null, "What else belongs in this set?"), form("Expand", fields, (values) => go({ view: "expand", ...values }))];
}

export function analogy({ q, domain }, show) {
  if (q && domain) show(async () => matches(await api("analogy", { word: q, domain })));
  const fields = [
    field("What is the", { name: "q", value: q, required: true, placeholder: "Paris" }),
    field("of", { name: "domain", value: domain, required: true, placeholder: "Italy" }),
  ];
  return [el("h1", null, "Ask an analogy"), form("Ask", fields, (values) => go({ view: "analogy", ...values }))];
}
