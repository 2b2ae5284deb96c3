# TextWorldExpress's three games in a house, at their hardest. Each costs minutes, so there is one seed.
base: {suite: express, express.games: 100, evaluate: test}
grid:
  seed: [0]
  game:
    coin: {express.game: coin}
    twc: {express.game: twc}
    cookingworld: {express.game: cookingworld}
report:
  published: []
