const PARTS = { dev: (system) => system.dev_difference, test: (system) => system.scores.bleu.difference };

// A share and a count, as in 10% and 5000, compare only by the entries that they keep.
function inAxisOrder(members, key) {
  const isMixed = new Set(members.map((it) => it.swept[key].endsWith("%"))).size > 1;
  const value = (it) => (isMixed ? it.entries : parseFloat(it.swept[key]));
  return members.toSorted((a, b) => value(a) - value(b) || 0);
}

function sweepPlot(title, members, key, y) {
  const x = scale([0, members.length - 1], 60, 440);
  const plot = make("svg", { width: 460, viewBox: "0 0 460 250", role: "img" });
  for (const tick of y.ticks) {
    plot.append(
      make("line", { x1: 50, x2: 450, y1: y(tick), y2: y(tick), opacity: tick ? 0.12 : 0.7 }),
      make("text", { x: 44, y: y(tick) + 4, "text-anchor": "end", class: "quiet" }, signed(tick)));
  }
  members.forEach((member, index) => plot.append(
    make("text", { x: x(index), y: 206, "text-anchor": "middle", class: "setting" }, member.swept[key] + (member.best_of_sweep ? " ★" : "")),
    make("text", { x: x(index), y: 221, "text-anchor": "middle", class: "quiet" }, (key === "top" ? member.entries : member.terms ?? member.entries) ?? "")));
  plot.append(make("text", { x: 250, y: 242, "text-anchor": "middle", class: "quiet" }, `${key}, and the number of entries`));
  Object.entries(PARTS).filter(([, change]) => members.every(change)).forEach(([part, change], side) => {
    const at = (index) => x(index) + 8 * side - 4;
    plot.append(make("g", { class: part },
      make("polyline", { points: members.map((it, index) => [at(index), y(change(it).delta)]).join(" "), "stroke-width": 2 }),
      ...members.flatMap((it, index) => [
        make("line", { x1: at(index), x2: at(index), y1: y(change(it).low), y2: y(change(it).high) }),
        make("circle", { cx: at(index), cy: y(change(it).delta), r: 3.5 }),
      ]),
      make("text", { x: 50 + 50 * side, y: 242 }, `● ${part}`)));
  });
  return make("div", {}, make("h3", {}, title), plot);
}

// One plot over the first numeric setting, for each combination of the other settings.
function showSweeps() {
  const swept = others.filter((system) => Object.keys(system.swept).length);
  byId("sweeps").hidden = !swept.length;
  for (const [family, members] of Map.groupBy(swept, (system) => system.family)) {
    const keys = Object.keys(members[0].swept);
    const key = keys.find((name) => members.every((it) => !Number.isNaN(parseFloat(it.swept[name])))) || keys[0];
    const changes = members.flatMap((it) => Object.values(PARTS).map((change) => change(it))).filter(Boolean);
    const y = scale([0, ...changes.flatMap((change) => [change.low, change.high])], 190, 10);
    const title = (it) => [family, ...keys.filter((other) => other !== key).map((other) => `${other}=${it.swept[other]}`)].join(" ");
    const plots = [...Map.groupBy(members, title)].map(([name, series]) => sweepPlot(name, inAxisOrder(series, key), key, y));
    byId("sweeps").append(make("div", { class: "columns" }, ...plots));
  }
}
