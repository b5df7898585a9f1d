function showRecord() {
  const rows = (record) => Object.entries(record).map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  byId("record").append(
    make("ul", {}, ...data.notes.map((note) => make("li", {}, note))),
    table([["setting", "value"], ...rows(data.versions), ...rows(data.settings)]),
    make("h3", {}, "Inputs"),
    table([["file", "SHA-256"], ...rows(data.inputs)]));
}
