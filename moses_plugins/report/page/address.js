// All that the reader has chosen is in the address, so that Back, reload and a copied link show the same.
function readAddress() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const indexOf = (name) => systems.findIndex((system) => system.name === name);
  const firstOf = (...indices) => indices.find((index) => index >= 0);
  return {
    text: "", change: "", fault: "", term: "", search: "", sort: "-2", ...given,
    system: firstOf(indexOf(given.system), indexOf(data.chosen) || -1, Math.min(1, others.length)),
    against: firstOf(indexOf(given.against), 0),
  };
}

// Typing replaces the last entry of the history, or Back would undo it letter by letter.
function choose(changes, isTyping = false) {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) value === "" ? address.delete(name) : address.set(name, value);
  history[isTyping ? "replaceState" : "pushState"](null, "", `#${address}`);
  showDetail();
}
