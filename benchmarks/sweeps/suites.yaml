# The default agent on generated games. It was developed on other seeds of each generator.
base: {}
grid:
  seed: [0, 1, 2]
  task:
    household: {household.seed: 101, household.games: 30}
    household, 3 rooms and closed containers, 100 steps:
      {household.seed: 101, household.games: 30, household.rooms: 3, household.closed: 0.5, household.in_place: 3, max-steps: 100}
    household easy, 2 training games: {level: easy, household.seed: 101, household.games: 30, household.train_games: 2}
    coin, 200 steps: {suite: coin, coin.seed: 202, coin.games: 30, max-steps: 200}
    cooking, 100 steps: {suite: cooking, cooking.seed: 202, cooking.games: 30, max-steps: 100}
report:
  published: []
