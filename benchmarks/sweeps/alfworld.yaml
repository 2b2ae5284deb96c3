# The default agent on ALFWorld. ../data/alfworld holds the splits that docs/results.md describes.
base:
  games: ../data/alfworld
grid:
  seed: [0, 1, 2, 3, 4]
  agent:
    nesta: {}
