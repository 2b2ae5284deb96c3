// The episode view. Recorded text only ever becomes text nodes.
const { pool, runs } = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const [run, game, steps] = ["run", "game", "steps"].map(byId);
const RULE_NOTES = ["clause", "fired", "value"];
let current = 0;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

const splits = () => runs[run.selectedIndex].splits;
const episode = () => splits().flatMap(({ episodes }) => episodes)[game.selectedIndex];
const section = (title, ...children) => (children.length ? [element("h4", "", title), ...children] : []);
const clamped = (index, length) => Math.max(0, Math.min(length - 1, index));

function weighed(label, weight, holds = true) {
  const bar = element("span", "bar");
  bar.style.setProperty("--mean", Number(weight));
  const figure = element("span", "quiet", Number(weight).toFixed(2));
  return element("div", holds ? "weighed" : "weighed fails", element("code", "", label), bar, figure);
}

function reason({ fired, rule, value, literals = [], why, runnerUp }) {
  const words = element("p", "quiet", runnerUp === undefined ? "" : `Runner-up: ${pool[runnerUp]}. `, pool[why]);
  if (rule === undefined) return section(fired === undefined ? "How it was picked" : "No rule fired", words);
  return section(
    `${fired ? "The rule that fired" : "No rule fired; the nearest"}, with value ${value.toFixed(2)}`,
    element("code", "clause", pool[rule]),
    ...literals.map(([literal, holds, truth]) => weighed(pool[literal], truth, holds)),
    words,
  );
}

function attention([graph, paid]) {
  const weights = Object.entries({ "whole graph": paid?.weight, ...paid?.nodes });
  return section(`Attention to the ${graph} graph`, ...weights.map(([label, weight]) => weighed(label, weight)));
}

function decision(turn) {
  if (turn.command === undefined) return section("The end", element("p", "", episode().ending));
  const others = Object.entries(turn.notes).filter(([key]) => key !== "attention" && !("rule" in turn && RULE_NOTES.includes(key)));
  return [
    ...section("Command", element("p", "command", turn.command)),
    ...reason(turn),
    ...Object.entries(turn.notes.attention ?? {}).flatMap(attention),
    ...section("Notes", ...others.map(([key, value]) => element("code", "chip", `${key}: ${JSON.stringify(value)}`))),
  ];
}

function facts(bySource) {
  const sections = Object.entries(bySource).flatMap(([source, [count, list]]) => {
    const shown = pool[list].length < count ? `the truest ${pool[list].length} of ${count}` : count;
    const chips = pool[list].map((fact) => element("code", "chip", pool[fact]));
    return section(`Facts from ${source} (${shown})`, ...(count ? chips : [element("p", "quiet", "It gave none.")]));
  });
  return sections.length ? sections : section("Facts", element("p", "quiet", "This policy reads no facts."));
}

function texts(turn) {
  const titled = { "The game said": turn.feedback, Room: turn.description, Inventory: turn.inventory, Objective: turn.objective };
  if (turn.feedback === turn.description) delete titled["The game said"];
  return Object.entries(titled).flatMap(([title, text]) => (pool[text] ? section(title, element("p", "", pool[text])) : []));
}

function showStep(index) {
  const { turns, length } = episode();
  current = clamped(index, turns.length);
  const turn = turns[current];
  byId("seen").replaceChildren(...texts(turn));
  byId("why").replaceChildren(...decision(turn));
  byId("facts").replaceChildren(...facts(turn.facts));
  const position = turn.command === undefined ? "The end" : `Step ${current + 1} of ${length}`;
  byId("position").textContent = `${position} · points: ${turn.points}`;
  [...steps.children].forEach((item, at) => item.firstChild.setAttribute("aria-current", at === current));
  steps.scrollTop = steps.children[current].offsetTop - steps.clientHeight / 2;
}

// The choice goes in the address's query, as the links to the page's sections replace its fragment.
function goTo(index) {
  showStep(index);
  const address = new URL(location);
  const choice = { run: run.selectedIndex, episode: game.selectedIndex, step: current };
  for (const [key, place] of Object.entries(choice)) address.searchParams.set(key, place + 1);
  history.replaceState(null, "", address);
}

function stepItem({ command, reward }, index) {
  const gain = reward ? [element("span", reward > 0 ? "better" : "worse", `${reward > 0 ? "+" : ""}${+reward.toFixed(2)}`)] : [];
  const button = Object.assign(element("button", "", command ?? "(the end)", ...gain), { onclick: () => goTo(index) });
  button.dataset.step = command === undefined ? "" : index + 1;
  return element("li", "", button);
}

function listSteps() {
  const { turns, length } = episode();
  const kept = turns.length - 1;
  steps.replaceChildren(...turns.map(stepItem));
  byId("cut").textContent =
    kept < length ? `The page holds the first ${kept} of this episode's ${length} steps, and its end. nesta explain shows any step.` : "";
}

function listEpisodes() {
  const counts = ({ name, episodes, played }) => `${name}: ${episodes.length} of ${played} episodes`;
  const options = ({ name: split, episodes }) => episodes.map(({ name }) => new Option(`${split} · ${name}`));
  game.replaceChildren(...splits().map((split) => Object.assign(element("optgroup", "", ...options(split)), { label: counts(split) })));
  byId("kept").textContent = `${splits().map(counts).join("; ")}. They run from the worst to the best. The keys ← and → step.`;
}

game.onchange = () => {
  listSteps();
  goTo(0);
};
run.onchange = () => {
  listEpisodes();
  game.onchange();
};
byId("back").onclick = () => goTo(current - 1);
byId("next").onclick = () => goTo(current + 1);
document.onkeydown = (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A list that has the focus would change its choice too.
  if (event.target.tagName === "SELECT") event.preventDefault();
  goTo(current + move);
};

const remembered = (key) => (parseInt(new URL(location).searchParams.get(key), 10) || 1) - 1;
run.append(...runs.map(({ name }) => new Option(name)));
run.selectedIndex = clamped(remembered("run"), run.length);
listEpisodes();
game.selectedIndex = clamped(remembered("episode"), game.length);
listSteps();
showStep(remembered("step"));
