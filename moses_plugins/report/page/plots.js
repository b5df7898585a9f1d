function scale(values, from, to) {
  const low = Math.min(...values), high = Math.max(...values), margin = (high - low) * 0.08 || 0.5;
  const position = (value) => from + ((value - low + margin) / (high - low + 2 * margin)) * (to - from);
  const rough = (high - low + 2 * margin) / 5, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  position.ticks = [];
  for (let index = Math.ceil((low - margin) / step); index * step <= high + margin; index++) {
    position.ticks.push(Number((index * step).toPrecision(10)));
  }
  return position;
}

// Names are HTML beside the plot, where a long one wraps instead of being cut.
function intervalPlot(rows) {
  const percent = scale([0, ...rows.flatMap(({ change }) => [change.low, change.high])], 0, 100);
  const x = (value) => `${percent(value)}%`;
  const cells = rows.flatMap(({ name, change, colour }) => [
    make("span", {}, name),
    make("svg", { role: "img", "aria-label": `${signed(change.delta)}, from ${signed(change.low)} to ${signed(change.high)}` },
      ...percent.ticks.map((tick) => make("line", { x1: x(tick), x2: x(tick), y1: 0, y2: 24, opacity: tick ? 0.12 : 0.7 })),
      make("g", { class: colour },
        make("line", { x1: x(change.low), x2: x(change.high), y1: 12, y2: 12, "stroke-width": 2.5 }),
        make("circle", { cx: x(change.delta), cy: 12, r: 4.5 }))),
  ]);
  const axis = percent.ticks.map((tick) => make("text", { x: x(tick), y: 16, "text-anchor": "middle" }, signed(tick)));
  return make("div", { class: "intervals" }, ...cells, make("span", {}), make("svg", { class: "quiet" }, ...axis));
}
