const terms = evidence.terms.map((term, index) => ({ ...term, index, text: searchable(`${term.source}\t${term.target}`) }));

// `sort` is a column's number, with a minus sign for a falling order.
function showTerms({ system, against, search, sort }) {
  const columns = [
    ["source", (term) => term.source],
    ["target", (term) => term.target],
    ["matches", (term) => term.matches],
    [`right in ${systems[against].name}`, (term) => term.right[against]],
    [`right in ${systems[system].name}`, (term) => term.right[system]],
    ["change", (term) => term.right[system] - term.right[against]],
    ["asked for by", (term) => term.origin],
  ];
  const sorted = Math.abs(parseInt(sort)), direction = sort.startsWith("-") ? -1 : 1;
  const [, value] = columns[sorted] ?? columns[2], query = searchable(search);
  const found = terms.filter((term) => term.text.includes(query))
    .sort((a, b) => direction * ((value(a) > value(b)) - (value(a) < value(b))));
  const header = columns.map(([title], index) => button(
    title + (index === sorted ? (direction < 0 ? " ▼" : " ▲") : ""),
    () => choose({ sort: index === sorted && direction < 0 ? index : `-${index}` })));
  const row = (term) => tableRow("td", [
    button(term.source, () => showSentencesOf(term), { ...sourceLanguage, title: "Show its sentences" }),
    make("span", targetLanguage, term.target),
    ...[term.matches, term.right[against], term.right[system]].map(rounded),
    signed(term.right[system] - term.right[against]),
    term.origin,
  ]);
  const rows = table([header]);
  byId("term-table").replaceChildren(rows, inPortions(rows, found, row, 100, true));
  byId("term-count").textContent = `${found.length} of ${terms.length}`;
}

function showSentencesOf(term) {
  choose({ term: term.index, text: "", change: "", fault: "" });
  byId("sentence-heading").scrollIntoView();
}
