const verdictClass = (system) => (["better", "worse"].includes(system.verdict) ? system.verdict : "quiet");

function showAnswer() {
  const facts = [data.engine && `Engine: ${data.engine}`, `${data.settings.sentences} test sentences`];
  byId("subtitle").append(facts.filter(Boolean).join(" · "));
  byId("answer").append(data.answer);
  byId("warnings").append(...data.warnings.map((warning) => make("li", {}, warning)));
  byId("warnings").hidden = !data.warnings.length;
}

// Under the system's name, a verdict is in view however narrow the page is.
function withVerdictsFirst([header, ...rows]) {
  if (header.at(-1) !== "verdict") return [header, ...rows];
  return [header.slice(0, -1), ...rows.map(([name, ...cells], index) => {
    const verdict = make("div", { class: `verdict ${verdictClass(systems[index])}` }, cells.pop());
    return [make("div", {}, name, verdict), ...cells];
  })];
}

function showScores() {
  byId("scores").append(table(withVerdictsFirst(data.score_rows)));
  byId("causes").hidden = data.cause_rows[0].length < 2;
  byId("causes").append(make("div", { class: "scroll" }, table(data.cause_rows)));

  const { whole = [], ablations = [] } = Object.groupBy(others, (system) => (system.ablates ? "ablations" : "whole"));
  byId("differences").hidden = !whole.length;
  byId("differences").append(intervalPlot(whole.map((system) =>
    ({ name: system.name, change: system.scores.bleu.difference, colour: verdictClass(system) }))));
  byId("worth").hidden = !ablations.length;
  for (const [name, members] of Map.groupBy(ablations, (system) => system.ablates[0])) {
    byId("worth").append(make("h3", {}, `In ${name}`), intervalPlot(members.map(({ ablates, worth }) => ({
      name: `${ablates[1].replace("_", " ")}: ${signed(worth.delta)}`,
      change: worth,
      colour: worth.low > 0 ? "better" : worth.high < 0 ? "worse" : "quiet",
    }))));
  }
}
