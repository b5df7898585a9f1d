"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const [baseline, ...others] = data.systems;
const byId = (id) => document.getElementById(id);
const MAX_TERM_ROWS = 200;
const SERIES_COLOURS = ["var(--accent)", "var(--better)", "var(--worse)", "#a855f7", "#0891b2", "#ca8a04"];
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

function table([header, ...rows], attributes = {}) {
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return make("table", attributes, row("th", header), ...rows.map((cells) => row("td", cells)));
}

const rounded = (value) => String(Math.round(value * 100) / 100);
const signed = (value) => (value > 0 ? "+" : "") + rounded(value);
const verdictClass = (system) => (["better", "worse"].includes(system.verdict) ? system.verdict : "quiet");
const termCells = (source, target) => [make("span", sourceLanguage, source), make("span", targetLanguage, target)];

function scale(values, from, to) {
  const low = Math.min(...values), high = Math.max(...values), margin = (high - low) * 0.08 || 0.5;
  const position = (value) => from + ((value - low + margin) / (high - low + 2 * margin)) * (to - from);
  const rough = (high - low + 2 * margin) / 6, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  position.ticks = [];
  for (let index = Math.ceil((low - margin) / step); index * step <= high + margin; index++) {
    position.ticks.push(Number((index * step).toPrecision(10)));
  }
  return position;
}

function showScores() {
  const facts = [data.engine && `Engine: ${data.engine}`, `${data.settings.sentences} test sentences`];
  byId("subtitle").append(facts.filter(Boolean).join(" · "));
  const rows = data.score_rows.map((row, index) =>
    index > 1 ? [...row.slice(0, -1), make("span", { class: verdictClass(data.systems[index - 1]) }, row.at(-1))] : row);
  byId("scores").append(table(rows));
  byId("causes").hidden = data.cause_rows[0].length < 2;
  byId("causes").append(make("div", { class: "scroll" }, table(data.cause_rows)));
}

function showDifferences() {
  const changes = others.map((system) => system.scores.bleu.difference);
  const left = 20 + 7 * Math.min(45, Math.max(...others.map((system) => system.name.length)));
  const x = scale([0, ...changes.flatMap((change) => [change.low, change.high])], left, left + 560);
  const bottom = 24 * others.length + 8;
  const plot = make("svg", { width: left + 580, viewBox: `0 0 ${left + 580} ${bottom + 22}`, role: "img" });
  for (const tick of x.ticks) {
    plot.append(
      make("line", { x1: x(tick), x2: x(tick), y1: 0, y2: bottom, opacity: tick ? 0.12 : 0.7 }),
      make("text", { x: x(tick), y: bottom + 16, "text-anchor": "middle", class: "quiet" }, (tick > 0 ? "+" : "") + tick));
  }
  others.forEach((system, index) => {
    const y = 24 * index + 16, { delta, low, high } = changes[index];
    plot.append(
      make("text", { x: 0, y: y + 4 }, system.name.slice(0, 45)),
      make("g", { class: verdictClass(system) },
        make("line", { x1: x(low), x2: x(high), y1: y, y2: y, "stroke-width": 2.5 }),
        make("circle", { cx: x(delta), cy: y, r: 4.5 })));
  });
  byId("differences").append(plot);
}

// One curve over the first numeric setting, for each combination of the other settings.
function sweepPlot(members, title, value, reference) {
  const keys = Object.keys(members[0].swept);
  const key = keys.find((name) => members.every((it) => !Number.isNaN(parseFloat(it.swept[name])))) || keys[0];
  const labels = [...new Set(members.map((it) => it.swept[key]))].sort((a, b) => parseFloat(a) - parseFloat(b));
  const series = new Map();
  for (const member of members) {
    const name = keys.filter((other) => other !== key).map((other) => `${other}=${member.swept[other]}`).join(" ");
    series.set(name, [...(series.get(name) || []), [labels.indexOf(member.swept[key]), value(member)]]);
  }
  const x = scale([0, labels.length - 1], 60, 440);
  const y = scale([...members.map(value), ...(reference === undefined ? [] : [reference])], 190, 10);
  const plot = make("svg", { width: 460, viewBox: `0 0 460 ${232 + 16 * series.size}`, role: "img" });
  for (const tick of y.ticks) {
    plot.append(
      make("line", { x1: 60, x2: 440, y1: y(tick), y2: y(tick), opacity: 0.12 }),
      make("text", { x: 54, y: y(tick) + 4, "text-anchor": "end", class: "quiet" }, tick));
  }
  labels.forEach((label, index) => plot.append(make("text", { x: x(index), y: 206, "text-anchor": "middle" }, label)));
  plot.append(make("text", { x: 250, y: 222, "text-anchor": "middle", class: "quiet" }, key));
  if (reference !== undefined) {
    plot.append(
      make("line", { x1: 60, x2: 440, y1: y(reference), y2: y(reference), "stroke-dasharray": "5 4" }),
      make("text", { x: 440, y: y(reference) - 4, "text-anchor": "end" }, baseline.name));
  }
  [...series].forEach(([name, values], index) => {
    const points = values.sort((a, b) => a[0] - b[0]).map(([at, height]) => [x(at), y(height)]);
    plot.append(make("g", { style: `color: ${SERIES_COLOURS[index % SERIES_COLOURS.length]}` },
      make("polyline", { points: points.join(" "), "stroke-width": 2 }),
      ...points.map(([cx, cy]) => make("circle", { cx, cy, r: 3.5 })),
      make("text", { x: 60, y: 240 + 16 * index }, name)));
  });
  return make("div", {}, make("h3", {}, `${members[0].family}: ${title}`), plot);
}

function showSweeps() {
  const swept = others.filter((system) => Object.keys(system.swept).length);
  byId("sweeps").hidden = !swept.length;
  for (const family of new Set(swept.map((system) => system.family))) {
    const members = swept.filter((system) => system.family === family);
    const sizes = ["terms", "entries"].filter((size) => members.every((system) => system[size] !== null));
    byId("sweeps").append(make("div", { class: "columns" },
      sweepPlot(members, "BLEU", (system) => system.bleu, baseline.bleu),
      ...sizes.map((size) => sweepPlot(members, `number of ${size}`, (system) => system[size]))));
  }
}

const chosenSystem = () => others[byId("system").selectedIndex];
const searchable = (text) => text.normalize("NFKC").toLowerCase().replaceAll(" ", "");
const terms = data.terms
  .map(([source, target, count], index) => ({ source, target, count, index, text: searchable(`${source}\t${target}`) }))
  .sort((a, b) => b.count - a.count);

function showTerms() {
  const query = searchable(byId("search").value), system = chosenSystem();
  const found = terms.filter((term) => term.text.includes(query));
  const hits = (of, term) => (term.count ? rounded(of.term_hits[term.index] || 0) : "");
  const rows = found.slice(0, MAX_TERM_ROWS).map((term) =>
    [...termCells(term.source, term.target), String(term.count), hits(baseline, term), hits(system, term)]);
  const header = ["source", "target", "test sentences", `right in ${baseline.name}`, `right in ${system.name}`];
  byId("term-table").replaceChildren(table([header, ...rows]));
  byId("term-count").textContent = `${rows.length} of ${found.length} shown`;
}

function highlighted(text, phrases, language) {
  if (!phrases.length) return make("span", language, text);
  const loose = (phrase) => [...phrase.replaceAll(" ", "")].map((it) => it.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")).join(" ?");
  const pattern = new RegExp(`(${phrases.sort((a, b) => b.length - a.length).map(loose).join("|")})`, "i");
  return make("span", language, ...text.split(pattern).map((part, index) => (index % 2 ? make("mark", {}, part) : part)));
}

function exampleTable(examples, system) {
  const hasSource = examples.some((example) => example.source);
  const rows = examples.map((example) => [
    `${example.line} (${signed(Math.round(example.gain))})`,
    ...(hasSource ? [highlighted(example.source, example.terms.map((term) => term[0]), sourceLanguage)] : []),
    ...[example.reference, example.baseline, example.output].map((text) =>
      highlighted(text, example.terms.map((term) => term[1]), targetLanguage)),
  ]);
  return table([["line", ...(hasSource ? ["source"] : []), "reference", baseline.name, system.name], ...rows], { class: "examples" });
}

function showSystem() {
  const system = chosenSystem();
  const filled = (lists) => Object.entries(lists).filter(([, list]) => list.length);
  const changeRow = (term) => [...termCells(term.source, term.target), signed(term.change)];
  byId("changes").replaceChildren(...filled({ "Most often fixed": system.fixed, "Most often broken": system.broken })
    .map(([title, list]) => make("div", {}, make("h3", {}, title),
      table([["source", "target", "sentences"], ...list.slice(0, 8).map(changeRow)]))));
  byId("examples").replaceChildren(...filled({ "Sentences that gained most": system.gained, "Sentences that lost most": system.lost })
    .flatMap(([title, list]) => [make("h3", {}, title), exampleTable(list, system)]));
  showTerms();
}

function showRecord() {
  const rows = (record) => Object.entries(record).map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  byId("record").append(
    make("ul", {}, ...data.notes.map((note) => make("li", {}, note))),
    table([["setting", "value"], ...rows(data.versions), ...rows(data.settings)]),
    make("h3", {}, "Inputs"),
    table([["file", "SHA-256"], ...rows(data.inputs)]));
}

showScores();
showSweeps();
showRecord();
byId("differences").hidden = byId("detail").hidden = !others.length;
byId("terms").hidden = !terms.length;
if (others.length) {
  showDifferences();
  byId("system").append(...others.map((system) => make("option", {}, system.name)));
  byId("system").addEventListener("change", showSystem);
  byId("search").addEventListener("input", showTerms);
  showSystem();
}
