"""The neural baselines."""

from nesta_core.hooks import Offer

OFFERS = [
    Offer("text", "GRU encoders and actor-critic.", f"{__name__}.text:Text"),
    Offer("drrn", "Q-learning over observation and command encodings.", f"{__name__}.drrn:Drrn"),
    Offer("twc", "Text and a commonsense subgraph, with graph attention.", f"{__name__}.twc:Twc"),
    Offer("kg-a2c", "Text and a state graph built from the parsed facts.", f"{__name__}.kg_a2c:KgA2c"),
    Offer("bike", "Both graphs, with bidirectional attention between them.", f"{__name__}.bike:Bike"),
    Offer("cbr", "Case-based reasoning over another neural policy.", f"{__name__}.cbr:Cbr"),
]
