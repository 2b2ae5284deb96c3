# The NESTA rows of the paper's Tables 1 and 2.
base:
  preset: paper
grid:
  seed: [0, 1, 2, 3, 4]
  level:
    easy: {games: ../shared/data/twc/easy}
    medium: {games: ../shared/data/twc/medium}
    hard: {games: ../shared/data/twc/hard}
  agent:
    preset paper: {}
report:
  published: [nesta]
