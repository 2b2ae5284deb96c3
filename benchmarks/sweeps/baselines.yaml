# BiKE's Table 1 and Figures 3 and 4, and the baselines' rows of NESTA's Tables 1 and 2.
# The knowledge is ConceptNet's AtLocation edges only. The papers had all relations.
base:
  knowledge: conceptnet
  conceptnet.path: ../shared/data/conceptnet/AtLocation.tsv
  memory: none
  pruner: none
  eval-episodes: 5
grid:
  seed: [0, 1, 2]
  level:
    easy: {games: ../shared/data/twc/easy}
    medium: {games: ../shared/data/twc/medium}
    hard: {games: ../shared/data/twc/hard}
  agent:
    random: {policy: random}
    text: {policy: text}
    drrn: {policy: drrn}
    twc: {policy: twc}
    kg-a2c: {policy: kg-a2c}
    bike: {policy: bike}
    cbr: {policy: cbr}
    kg-a2c, masked: {policy: kg-a2c, policy.kg-a2c.mask: true}
    follower: {policy: follower}
report:
  published: [bike, nesta]
