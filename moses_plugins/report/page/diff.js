const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]+|[^]/gu;
const MOST_WORD_PAIRS = 1e6;

// For each of two texts, whether each character lies outside their longest common sequence of words.
function differences(first, second) {
  const [a, b] = [first, second].map((text) => text.match(WORD) ?? []);
  const differs = [a, b].map((words) => words.map(() => true)), width = b.length + 1;
  if (a.length * b.length > MOST_WORD_PAIRS) return [[], []];
  const common = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      // Spaces count for nothing, or they would be matched in place of words.
      common[at] = a[i] === b[j] && a[i] !== " " ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j] && a[i] !== " ") differs[0][i++] = differs[1][j++] = false;
    else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) i++;
    else j++;
  }
  return [a, b].map((words, side) => words.flatMap((word, index) => [...word].map(() => word !== " " && differs[side][index])));
}

// Marks count whole characters, as Python does.
function highlighted(text, line, language, differs = []) {
  const characters = [...text.lines[line]], isTerm = [], node = make("span", language);
  for (const [start, end] of text.marks[line] ?? []) for (let at = start; at < end; at++) isTerm[at] = true;
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (end < characters.length && !isTerm[end] === !isTerm[start] && !differs[end] === !differs[start]) continue;
    const piece = characters.slice(start, end).join(""), changed = differs[start] ? make("ins", {}, piece) : piece;
    node.append(isTerm[start] ? make("mark", {}, changed) : changed);
    start = end;
  }
  return node;
}
