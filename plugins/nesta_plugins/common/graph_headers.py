"""Which columns of a graph file's header row hold the head, the relation, the tail and the weight."""

from collections.abc import Collection, Sequence

_HEAD = {"head", "subject", "start", "source", "from", "arg1", "concept1", "node1"}
_RELATION = {"relation", "rel", "predicate", "relationship"}
_TAIL = {"tail", "end", "target", "to", "arg2", "concept2", "node2"}
_WEIGHT = {"weight", "score", "confidence"}
_REMARKS = {"", "id", "index", "uri", "label", "dataset", "sources", "note", "notes", "comment", "comments"}


def is_header(fields: Sequence[str]) -> bool:
    return len(fields) >= 3 and not _RELATION.isdisjoint(field.lower() for field in fields)


def header_columns(fields: Sequence[str]) -> list[int]:
    """The columns of the head, the relation, the tail and any weight."""
    names = [field.lower() for field in fields]
    relation, weight = _find(names, _RELATION)[:1], _find(names, _WEIGHT)[:1]
    others = [i for i, name in enumerate(names) if name not in _RELATION | _WEIGHT | _REMARKS]
    # `source` is the head beside `target`. Beside two other terms, it says where the row came from.
    if len(others) > 2 and {names[i] for i in others[:2]} != {"source", "target"}:
        others = [i for i in others if names[i] != "source"]

    head = [i for i in _find(names, _HEAD) if i in others]
    # `object` is the tail beside a head. In `object relation place`, it is the thing.
    tail = _find(names, _TAIL) or (_find(names, {"object"}) if head else [])
    if not (head and tail):
        if len(others) == 3 and len(names) == 4 and relation[0] < 2:
            weight = [others.pop()]
        if len(others) != 2:
            raise ValueError("a header without a head and a tail (name their columns `head` and `tail`)")
        # Headings of the user's own, such as `thing relation place`, stand in the usual order.
        swapped = others[1] in head or others[0] in tail
        head, tail = (others[1:], others[:1]) if swapped else (others[:1], others[1:])
    return [head[0], *relation, tail[0], *weight]


def _find(names: Sequence[str], headings: Collection[str]) -> list[int]:
    return [i for i, name in enumerate(names) if name in headings]
