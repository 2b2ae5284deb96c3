# The LNN against its control where facts are graded or noisy. `flipped` is benchmarks/noisy_facts.py.
base: {evaluate: test}
grid:
  seed: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  level:
    no supplied graph: {knowledge: "conceptnet,similarity", conceptnet.path: ../shared/data/conceptnet/AtLocation.tsv}
    a tenth flipped: {knowledge: "supplied,similarity,flipped", level: medium}
  learner: [lnn, greedy]
report:
  published: []
