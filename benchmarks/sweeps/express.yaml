# TextWorldExpress at the published settings, on the first 100 games of its test fold.
base: {suite: express, express.games: 100, evaluate: test}
grid:
  seed: [0, 1, 2, 3, 4]
  game:
    arithmetic: {express.game: arithmetic}
    sorting: {express.game: sorting}
    mapreader: {express.game: mapreader}
    simonsays: {express.game: simonsays}
    peckingorder: {express.game: peckingorder}
report:
  published: []
