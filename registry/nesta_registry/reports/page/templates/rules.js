// The rules: one seed's at a time, with their differences from a reference variant marked.
const cards = [...document.querySelectorAll(".rules")];
const reference = document.getElementById("reference");

const seedsOf = (card) => [...card.querySelectorAll("[data-seed]")];
const chosenSeed = (card) => seedsOf(card)[card.querySelector("select").selectedIndex];
const rowsOf = (seed) => [...seed.querySelectorAll("[data-clause]:not(.absent)")];
const sameClause = (rows, row) => rows.find((other) => other.dataset.clause === row.dataset.clause);
const order = (row, other) => Math.sign(row.dataset.priority - other.dataset.priority);

function mark(row, kind, words) {
  row.className = kind;
  row.querySelector("small").textContent = words;
}

function markDifferences(seed, other) {
  const theirSeed = seedsOf(other).find(({ dataset }) => dataset.seed === seed.dataset.seed) ?? seedsOf(other)[0];
  const [mine, theirs] = [rowsOf(seed), rowsOf(theirSeed)];
  const name = `${other.dataset.variant}, seed ${theirSeed.dataset.seed}`;
  const pairs = mine.map((row) => [row, sameClause(theirs, row)]);
  const shared = pairs.filter(([, twin]) => twin);
  for (const [row, twin] of pairs) {
    // Priorities that are only numbered differently are no difference.
    if (!twin) mark(row, "added", `not in ${name}`);
    else if (shared.some(([peer, peersTwin]) => order(row, peer) !== order(twin, peersTwin))) {
      mark(row, "moved", `ranked otherwise in ${name}: priority ${twin.dataset.priority}`);
    }
  }
  for (const row of theirs.filter((row) => !sameClause(mine, row))) {
    const copy = seed.querySelector("tbody").appendChild(row.cloneNode(true));
    mark(copy, "absent", `only in ${name}`);
    copy.lastElementChild.textContent = "";
  }
}

function show(card) {
  const seed = chosenSeed(card);
  for (const each of seedsOf(card)) each.hidden = each !== seed;
  for (const row of seed.querySelectorAll(".absent")) row.remove();
  for (const row of rowsOf(seed)) mark(row, "", "");
  const other = cards.find(({ dataset }) => dataset.variant === reference.value && dataset.games === card.dataset.games);
  if (other && other !== card) markDifferences(seed, other);
}

for (const card of cards) card.querySelector("select").onchange = () => show(card);
reference?.addEventListener("change", () => cards.forEach(show));
cards.forEach(show);
