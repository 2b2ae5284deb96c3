import random

from nesta_core.facts import Fact, Facts, RunningUnion
from nesta_plugins.memories.fact_store import FactStore


def test_snapshots_and_their_running_union_agree_with_plain_sets():
    rng = random.Random(0)
    stores, expected = [FactStore() for _ in range(3)], [{}, {}, {}]
    union, kept = RunningUnion(), []
    for _ in range(500):
        for _ in range(rng.randrange(4)):
            index, key = rng.randrange(3), (rng.choice("pq"), (rng.choice("abc"),))
            if rng.random() < 0.5:
                stores[index].add(*key, expected[index].setdefault(key, rng.choice([0.3, 0.7, 1.0])))
            else:
                assert stores[index].discard(*key) == bool(expected[index].pop(key, None))
        plain = Facts(Fact(*key, truth) for part in expected for key, truth in part.items())
        kept.append((union(*(store.facts for store in stores)), plain))
    assert all(shared == plain and shared.tables.keys() == plain.tables.keys() for shared, plain in kept)


def test_an_unchanged_table_is_shared():
    store = FactStore()
    store.add("p", ("a",))
    first = store.facts
    assert store.facts is first
    store.add("q", ("a",))
    assert store.facts.tables["p"] is first.tables["p"]
