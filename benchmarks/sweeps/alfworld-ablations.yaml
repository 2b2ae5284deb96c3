# One part taken away at a time, and two controls. Each costs minutes, so there is one seed.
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
    no effects: {knowledge: "supplied,similarity,sightings,numbers"}
    random: {policy: random}
    text, 1 episode a game: {policy: text, episodes: 1}
report:
  published: []
