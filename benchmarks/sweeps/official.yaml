# The default agent on the official games, with and without their per-game graphs.
base: {}
grid:
  seed: [0, 1, 2, 3, 4]
  level:
    easy: {games: ../shared/data/twc/easy}
    medium: {games: ../shared/data/twc/medium}
    hard: {games: ../shared/data/twc/hard}
  agent:
    default knowledge: {}
    conceptnet, similarity: {knowledge: "conceptnet,similarity", conceptnet.path: ../shared/data/conceptnet/AtLocation.tsv}
report:
  published: [nesta]
