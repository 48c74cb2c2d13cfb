// Uploading a table, and checking its least confident rows.
import { about, api } from "./api.js";
import { card, commas, compoundLink, el, field, form, go, link, percent } from "./dom.js";

const PAGE = 20;

export function review({ id, from }, show) {
  const title = el("h1", null, "Annotate a table, then check its least confident rows");
  if (id) {
    follow(`tables/${encodeURIComponent(id)}`, Math.max(0, parseInt(from) || 0), show, title);
    return [title];
  }
  show(earlier);
  const fields = [
    field("CSV, TSV, xlsx, Parquet, JSON Lines or a list", { name: "file", type: "file", required: true }),
    field("Compound column (optional)", { name: "compound" }),
    field("Sentence column (optional)", { name: "context" }),
  ];
  const upload = ({ file, ...columns }) =>
    show(async () => {
      const added = await api("tables", { name: file.name, ...columns }, { method: "POST", body: file });
      go({ view: "table", id: added.id });
    });
  return [title, form("Annotate", fields, upload)];
}

async function earlier() {
  const tables = await api("tables");
  const entry = ({ id, name, rows, checked }) => el("li", null, link(name, { view: "table", id }), ` (${checked} of ${rows} rows checked)`);
  return tables.length > 0 && card("Your tables", el("ul", null, tables.map(entry)));
}

function follow(path, from, show, title) {
  show(async () => {
    const state = await api(path);
    if (state.failure) throw new Error(state.failure);
    if (state.ready) return page(path, state, from, await api(`${path}/rows`, { offset: from, limit: PAGE + 1 }));
    setTimeout(() => title.isConnected && follow(path, from, show, title), 300);
    return card(`${state.name}: ${state.done} of ${state.rows} rows`, el("progress", { max: state.rows, value: state.done }));
  });
}

function page(path, state, from, rows) {
  const tally = el("span", { role: "status" });
  const count = ({ checked, rows }) => (tally.textContent = `${checked} of ${rows} rows checked`);
  count(state);
  const download = (text, query) => el("a", { href: `/api/${path}/download?${query}`, download: "" }, text);
  const downloads = [
    download("workbook", "format=xlsx"),
    download("CSV", "format=csv"),
    download("checked relations", "content=relations&format=csv"),
    download("checked senses", "content=senses&format=csv"),
  ];
  async function remove() {
    if (!confirm(`Delete ${state.name} and its corrections?`)) return;
    await api(path, {}, { method: "DELETE" });
    go({ view: "table" });
  }
  const turn = (text, start) => link(text, { view: "table", id: state.id, from: start });
  return [
    el("h2", null, state.name),
    el("p", { class: "line" }, tally, el("span", null, "Download: ", commas(downloads)), el("button", { onclick: remove }, "Delete")),
    rows.slice(0, PAGE).map((row) => rowCard(path, row, count)),
    el("p", { class: "line" }, from > 0 && turn("Less confident", Math.max(0, from - PAGE)), rows.length > PAGE && turn("More confident", from + PAGE)),
  ];
}

function rowCard(path, row, count) {
  const problem = el("p", { role: "alert" });
  const button = el("button", { onclick: () => save() }, row.checked ? "Saved" : "Confirm");
  let saving = Promise.resolve(); // One after another, so that the last choice is the one kept.
  function save() {
    const json = Object.fromEntries([...box.querySelectorAll("select")].map((select) => [select.name, select.value]));
    saving = saving.then(async () => {
      try {
        count(await api(`${path}/rows/${row.row}`, {}, { method: "PUT", json }));
        box.classList.add("checked");
        [button.textContent, problem.textContent] = ["Saved", ""];
      } catch (error) {
        [button.textContent, problem.textContent] = ["Save again", `Not saved. ${error.message}`];
      }
    });
  }
  function chooser(title, name, options) {
    const chosen = row.answers[name] ?? "";
    const option = ([value, text]) => el("option", { value, selected: value === chosen }, [value, text].filter(Boolean).join(": "));
    return el("label", null, title, el("select", { name, onchange: save }, Object.entries(options).map(option)));
  }
  const choosers = [
    chooser("Modifier's sense", "modifier_sense", { ...row.senses.modifier, "": "none of these" }),
    chooser("Head's sense", "head_sense", { ...row.senses.head, "": "none of these" }),
    chooser("Relation (M is the modifier, H the head)", "relation", { [row.answers.relation]: "", ...about.relations }),
  ];
  const facts = el("small", null, ` row ${row.row + 1}`, row.confidence != null && `, confidence ${percent(row.confidence)}`);
  const box = card([compoundLink(row.compound, row.context), facts], row.context && el("p", null, row.context), el("div", { class: "line answers" }, choosers, button), problem);
  box.classList.toggle("checked", row.checked);
  return box;
}
