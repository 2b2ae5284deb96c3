# The hard games with the rule agent's default knowledge and pruner given to every agent. All but the follower sample.
base:
  knowledge: [supplied, similarity]
  memory: none
  pruner: lookahead
  eval-episodes: 5
grid:
  seed: [0, 1, 2]
  level:
    hard: {games: ../shared/data/twc/hard}
  agent:
    twc: {policy: twc}
    twc, masked: {policy: twc, policy.twc.mask: true}
    bike: {policy: bike}
    follower: {policy: follower}
report:
  published: []
