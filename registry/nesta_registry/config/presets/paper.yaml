# The published agent, NESTA + OR (Chaudhury et al., 2023). Its parser is not the paper's StructBART.
# The paper gives no discount, shares, exploration rate or episode count. Ours were chosen on training games.
parser: amr
extractor: unary
knowledge: supplied
memory: none
pruner: lookahead
learner: lnn
policy: rules
episodes: 20
eval-episodes: 5
set:
  learner.lnn:
    several_clauses: false
    negation: false
    constants: false
    max_literals: 4
    credit: discounted
    discount: 0.5
    outlier_rejection: true
    min_support: 0.9
    top_share: 0.2
  policy.rules:
    choice: sample
    curiosity: false
    exploration: 0.5
