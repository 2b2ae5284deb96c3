import re

from hypothesis import given
from hypothesis import strategies as st

from nesta_registry.reports.page.lines import DASH, interleaved

WIDTH = 360


def drawn_width(path):
    pieces = [list(map(float, re.findall(r"([\d.]+),", piece))) for piece in path.split("M")[1:]]
    return sum(xs[-1] - xs[0] for xs in pieces)


@given(st.lists(st.sampled_from([0, 50, 100]), min_size=1, max_size=8))
def test_curves_at_one_height_share_the_width_evenly(heights):
    paths = interleaved({index: [(0, y), (100, y), (WIDTH, y)] for index, y in enumerate(heights)}, WIDTH)
    for index, y in enumerate(heights):
        assert abs(drawn_width(paths[index]) - WIDTH / heights.count(y)) < DASH


def test_a_curve_is_whole_beyond_the_end_of_a_shorter_one():
    paths = interleaved({"short": [(0, 0), (180, 0)], "long": [(0, 0), (WIDTH, 0)]}, WIDTH)
    assert (drawn_width(paths["short"]), drawn_width(paths["long"])) == (90, 270)
