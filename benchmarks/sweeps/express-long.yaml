# TextWorldExpress's three longer games, on the first 50 games of the test fold.
base: {suite: express, express.games: 50, evaluate: test}
grid:
  seed: [0]
  game:
    coin: {express.game: coin}
    twc: {express.game: twc}
    cookingworld: {express.game: cookingworld}
report:
  published: []
