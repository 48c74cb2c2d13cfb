// Building blocks. Text only ever becomes text nodes, so nothing that a user types is markup.

export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function queryString(parameters) {
  const entries = Array.isArray(parameters) ? parameters : Object.entries(parameters);
  return new URLSearchParams(entries.filter(([, value]) => value));
}

export const address = (parameters) => `/?${queryString(parameters)}`;
export const link = (text, parameters) => el("a", { href: address(parameters) }, text);
export const wordLink = (word, text = word) => link(text, { view: "word", q: word });
export const compoundLink = (q, context) => link(q, { view: "compound", q, context });
export const card = (title, ...children) => el("section", { class: "card" }, title && el("h3", null, title), children);
export const grid = (...cards) => el("div", { class: "grid" }, cards);
export const commas = (nodes) => nodes.map((node, at) => [at ? ", " : "", node]);
export const percent = (share) => (share == null ? "" : share < 0.005 ? "<1%" : `${Math.min(99, Math.round(100 * share))}%`);

export function go(parameters) {
  history.pushState(null, "", address(parameters));
  dispatchEvent(new PopStateEvent("popstate"));
}

export function bar(title, share, detail, figure = percent(share)) {
  const fill = el("div", { class: "fill" });
  fill.style.width = `${100 * (share ?? 0)}%`;
  const heading = el("div", { class: "line" }, el("span", null, title), el("span", null, figure));
  const track = share != null && el("div", { class: "track" }, fill);
  return el("div", { class: "bar" }, heading, track, el("small", null, detail));
}

export function table(header, rows) {
  const kind = (at) => (typeof rows[0]?.[at] === "number" ? { class: "number" } : null);
  const shown = (cell) => (typeof cell !== "number" ? cell : Number.isInteger(cell) ? cell.toLocaleString("en") : cell.toFixed(1));
  return el(
    "table",
    null,
    el("tr", null, header.map((name, at) => el("th", kind(at), name))),
    rows.map((row) => el("tr", null, row.map((cell, at) => el("td", kind(at), shown(cell))))),
  );
}

export const field = (title, attributes) => el("label", null, title, el("input", { autocomplete: "off", ...attributes }));

export function form(action, fields, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return el("form", { onsubmit }, fields, el("button", null, action));
}
