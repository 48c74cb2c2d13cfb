import { about, api } from "./api.js";
import { bar, card, commas, compoundLink, el, field, form, go, grid, wordLink } from "./dom.js";

const EXAMPLES = ["supermarket chain", "chainsaw", "hornbill", "olive oil", "baby oil", "hogwash", "oil company executive"];
const SENSES_SHOWN = 3;

export function compound({ q, context }, show) {
  show(async () =>
    q
      ? analysisOf(await api("explain", { compound: q, context }))
      : el("p", null, "Try ", commas(EXAMPLES.map((example) => compoundLink(example))), "."),
  );
  const fields = [
    field("Compound", { name: "q", value: q, required: true, maxlength: 200 }),
    field("Sentence (optional)", { name: "context", value: context }),
  ];
  return [el("h1", null, "What does this compound mean?"), form("Explain", fields, (values) => go({ view: "compound", ...values }))];
}

function bracketed({ modifier, head }) {
  const half = (one) => (one.parts ? bracketed(one.parts) : wordLink(one.lemma, one.word));
  return el("span", { class: "bracket" }, half(modifier), " ", half(head));
}

function analysisOf(analysis) {
  const codes = analysis.status.split(";").filter((code) => code !== "ok");
  const notices = codes.map((code) => el("p", { class: "notice" }, about.statuses[code]));
  const title = el("h2", null, analysis.modifier ? bracketed(analysis) : analysis.compound);
  if (!analysis.relations.length) return [title, notices];
  const { modifier, head, paraphrases, evidence } = analysis;
  const relations = analysis.relations.slice(0, 3).map((one) => bar(one.description ?? one.label, one.probability, one.description && one.label));
  const ratings = [["whole compound", analysis], [modifier.word, modifier], [head.word, head]];
  const list = (tag, lines) => el(tag, null, lines.map((line) => el("li", null, line)));
  return [
    title,
    el("p", { class: "reading" }, paraphrases[0]),
    notices,
    grid(senses("Modifier", modifier), senses("Head", head), card("Relation", relations)),
    grid(
      card("Paraphrases", list("ol", paraphrases), analysis.definition && el("p", { class: "quiet" }, `WordNet: ${analysis.definition}`)),
      card(
        "Transparency",
        ratings.map(([name, { transparency }]) => bar(name, transparency, "", transparency.toFixed(2))),
        el("small", null, "Predicted, from 0 (opaque) to 1 (literal)."),
      ),
      evidence.length > 0 && card("Evidence", el("small", null, list("ul", evidence))),
    ),
    [modifier, head].map((half) => half.parts && analysisOf(half.parts)),
  ];
}

function senses(role, half) {
  const bars = half.senses.map((sense) => {
    const synonyms = sense.synonyms.length ? ` (${sense.synonyms.slice(0, 3).join(", ")})` : "";
    return bar(sense.synset, sense.probability, sense.gloss + synonyms);
  });
  const rest = bars.slice(SENSES_SHOWN);
  return card(
    [`${role}: `, wordLink(half.lemma, half.word)],
    bars.length ? bars.slice(0, SENSES_SHOWN) : el("p", { class: "quiet" }, "No sense in WordNet."),
    rest.length > 0 && el("details", null, el("summary", null, `${rest.length} more`), rest),
  );
}
