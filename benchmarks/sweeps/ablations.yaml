# The default agent with one part taken away at a time, on generated games.
base: {evaluate: test}
grid:
  seed: [0]
  level:
    household: {knowledge: "conceptnet,similarity", conceptnet.path: ../shared/data/conceptnet/AtLocation.tsv}
    coin: {suite: coin, max-steps: 100}
    alibi: {suite: puzzles, puzzles.game: alibi}
    foundry: {suite: puzzles, puzzles.game: foundry}
    storm: {suite: puzzles, puzzles.game: storm}
  agent:
    all parts: {}
    no shortening: {rules.shortening: false}
    no departures: {rules.departures: false}
    no corrections: {rules.corrections: false}
    no validation: {rules.validation: false}
    no credit for information: {lnn.information: false}
    no imprecision cost: {lnn.imprecision_cost: 0}
    no significance test: {lnn.significance: false}
    no guard: {lnn.guard: false}
    no weights: {lnn.weights: false}
    no pruner: {pruner: none}
report:
  published: []
