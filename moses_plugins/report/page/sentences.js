const searchableLines = new Map();
const linesToSearch = (text) => searchableLines.get(text) ?? searchableLines.set(text, text.lines.map(searchable)).get(text);

function showSentences({ system, against, text, change, fault, term }) {
  const { source, reference, outputs } = evidence;
  const after = outputs[system], before = outputs[against], query = searchable(text);
  const gain = (line) => after.scores[line] - before.scores[line];
  const sign = { gain: 1, loss: -1 }[change], searched = query ? [source, reference, before, after].map(linesToSearch) : [];
  const lines = [...reference.lines.keys()].filter((line) =>
    (!query || searched.some((texts) => texts[line]?.includes(query)))
    && (!sign || sign * gain(line) > 0)
    && (!fault || after.faults[line]?.some(([kind]) => kind === fault))
    && (!terms[term] || source.marks[line]?.some((mark) => mark[2] === Number(term))));
  // By score alone, one-word headings would come first.
  const weight = (line) => sign * gain(line) * Math.min(reference.lines[line].length, 40);
  if (sign) lines.sort((a, b) => weight(b) - weight(a));

  const labelled = (label, ...content) => [make("span", { class: "quiet" }, label), make("span", {}, ...content)];
  const output = (index, line, differs) => labelled(systems[index].name,
    highlighted(outputs[index], line, targetLanguage, differs),
    ...(outputs[index].faults[line] ?? []).map(([kind, words]) => make("span", { class: "fault" }, `${kind}: ${words}`)));
  const sentence = (line) => {
    const [lost, gained] = differences(before.lines[line], after.lines[line]);
    const label = `line ${line + 1}` + (gain(line) ? `, ${evidence.metric} ${signed(gain(line))}` : "");
    return make("div", { class: "sentence" },
      ...labelled(label, source.lines.length ? highlighted(source, line, sourceLanguage) : ""),
      ...labelled("reference", highlighted(reference, line, targetLanguage)),
      ...(system === against ? [] : output(against, line, lost)),
      ...output(system, line, gained));
  };
  const list = make("div", {});
  byId("sentences").replaceChildren(list, inPortions(list, lines, sentence, 25));
  byId("sentence-count").textContent = `${lines.length} of ${reference.lines.length}`;
  byId("term").hidden = !terms[term];
  byId("term").textContent = `with ${terms[term]?.source} ✕`;
}
