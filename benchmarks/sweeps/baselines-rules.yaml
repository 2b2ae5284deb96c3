# The rule agent on the terms of baselines.yaml: the same games, and ConceptNet's AtLocation edges as its only knowledge.
# Every other setting is the default.
base:
  knowledge: conceptnet
  conceptnet.path: ../shared/data/conceptnet/AtLocation.tsv
grid:
  seed: [0, 1, 2]
  level:
    easy: {games: ../shared/data/twc/easy}
    medium: {games: ../shared/data/twc/medium}
    hard: {games: ../shared/data/twc/hard}
  agent:
    rules: {policy: rules}
report:
  published: []
