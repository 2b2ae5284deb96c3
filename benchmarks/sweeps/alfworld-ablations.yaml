# One part taken away at a time, and a control. Each costs minutes, so there is one seed.
base:
  games: ../data/alfworld
  evaluate: valid_unseen
grid:
  seed: [0]
  agent:
    greedy: {learner: greedy}
    no pruner: {pruner: none}
    no parser: {extractor: none}
    no memory: {memory: none}
    random: {policy: random}
report:
  published: []
