# Forty-eight small games that were written without sight of the learner.
base: {suite: puzzles, evaluate: test}
grid:
  seed: [0, 1, 2]
  game:
    courier: {puzzles.game: courier}
    levers: {puzzles.game: levers}
    banquet: {puzzles.game: banquet}
    bridges: {puzzles.game: bridges}
    assay: {puzzles.game: assay}
    alibi: {puzzles.game: alibi}
    forge: {puzzles.game: forge}
    lairs: {puzzles.game: lairs}
    angler: {puzzles.game: angler}
    arena: {puzzles.game: arena}
    burglar: {puzzles.game: burglar}
    doorman: {puzzles.game: doorman}
    dealer: {puzzles.game: dealer}
    rumours: {puzzles.game: rumours}
    piles: {puzzles.game: piles}
    storm: {puzzles.game: storm}
    cards: {puzzles.game: cards}
    decorator: {puzzles.game: decorator}
    spies: {puzzles.game: spies}
    aquarium: {puzzles.game: aquarium}
    barter: {puzzles.game: barter}
    diver: {puzzles.game: diver}
    electrician: {puzzles.game: electrician}
    permit: {puzzles.game: permit}
    ballot: {puzzles.game: ballot}
    matchmaker: {puzzles.game: matchmaker}
    chef: {puzzles.game: chef}
    medic: {puzzles.game: medic}
    fairground: {puzzles.game: fairground}
    settler: {puzzles.game: settler}
    foundry: {puzzles.game: foundry}
    cabbie: {puzzles.game: cabbie}
    foreman: {puzzles.game: foreman}
    canteen: {puzzles.game: canteen}
    curator: {puzzles.game: curator}
    tribunal: {puzzles.game: tribunal}
    menagerie: {puzzles.game: menagerie}
    parade: {puzzles.game: parade}
    fugitive: {puzzles.game: fugitive}
    pilgrim: {puzzles.game: pilgrim}
    pedlar: {puzzles.game: pedlar}
    inspector: {puzzles.game: inspector}
    bailiff: {puzzles.game: bailiff}
    steward: {puzzles.game: steward}
    gambler: {puzzles.game: gambler}
    herald: {puzzles.game: herald}
    lamplighter: {puzzles.game: lamplighter}
    digger: {puzzles.game: digger}
report:
  published: []
