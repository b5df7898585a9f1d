const data = JSON.parse(document.getElementById("data").textContent);
const { systems, evidence } = data;
const [baseline, ...others] = systems;
const byId = (id) => document.getElementById(id);
const SVG_TAGS = new Set(["svg", "g", "line", "circle", "text", "polyline"]);
// Han characters are drawn differently in Chinese and Japanese.
const sourceLanguage = { lang: data.settings.source_language || "" };
const targetLanguage = { lang: data.settings.language };

function make(tag, attributes, ...children) {
  const node = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function button(label, onClick, attributes = {}) {
  const node = make("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

const tableRow = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
const table = ([header, ...rows]) => make("table", {}, tableRow("th", header), ...rows.map((cells) => tableRow("td", cells)));
const rounded = (value) => String(Math.round(value * 100) / 100);
const signed = (value) => (value > 0 ? "+" : "") + rounded(value);
const searchable = (text) => text.normalize("NFKC").toLowerCase().replaceAll(" ", "");

// Drawing thousands of rows at once would freeze the page. Returns the button that adds the next ones.
function inPortions(parent, items, draw, size, moreOnScroll) {
  let shown = 0;
  const showMore = () => {
    parent.append(...items.slice(shown, shown + size).map(draw));
    shown += size;
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  };
  const more = button("", showMore, { class: "more" });
  if (moreOnScroll) new IntersectionObserver(([it]) => it.isIntersecting && showMore()).observe(more);
  showMore();
  return more;
}
