# The default agent with one part taken away at a time, on generated games of three kinds.
base: {evaluate: test}
grid:
  seed: [0]
  level:
    household: {}
    coin: {suite: coin, max-steps: 100}
    alibi: {suite: puzzles, puzzles.game: alibi}
  agent:
    all parts: {}
    no shortening: {rules.shortening: false}
    no departures: {rules.departures: false}
    no return to the best plan: {rules.go_explore: false}
    no corrections: {rules.corrections: false}
    no validation: {rules.validation: false}
    no credit for information: {lnn.information: false}
    no imprecision cost: {lnn.imprecision_cost: 0}
    no significance test: {lnn.significance: false}
    no guard: {lnn.guard: false}
    no weights: {lnn.weights: false}
    no pruner: {pruner: none}
    learner clingo: {learner: clingo}
report:
  published: []
