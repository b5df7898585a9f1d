let shownTerms;

function showDetail() {
  const address = readAddress();
  for (const name of ["system", "against"]) byId(name).selectedIndex = address[name];
  for (const name of ["search", "text", "change", "fault"]) if (byId(name).value !== address[name]) byId(name).value = address[name];
  // The table keeps its scroll position while only the sentences change.
  const wanted = JSON.stringify([address.system, address.against, address.search, address.sort]);
  if (wanted !== shownTerms) showTerms(address);
  shownTerms = wanted;
  showSentences(address);
}

showAnswer();
showScores();
showSweeps();
showRecord();
byId("terms").hidden = !terms.length;
for (const name of ["system", "against"]) byId(name).append(...systems.map((system) => make("option", { value: system.name }, system.name)));
for (const name of ["system", "against", "change", "fault"]) {
  byId(name).addEventListener("change", () => choose({ [name]: byId(name).value }));
}
for (const name of ["search", "text"]) byId(name).addEventListener("input", () => choose({ [name]: byId(name).value }, true));
byId("term").addEventListener("click", () => choose({ term: "" }));
addEventListener("popstate", showDetail);
addEventListener("pageshow", showDetail);
showDetail();
