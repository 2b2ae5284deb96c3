import pytest
import torch

from nesta_core.component import Context
from nesta_plugins.common.devices import device_for, reproducible, seeded


@pytest.mark.parametrize(
    ("requested", "gains", "chosen"),
    [("auto", False, "cpu"), ("auto", True, "cuda"), ("cuda", False, "cuda"), ("cpu", True, "cpu")],
)
def test_auto_takes_cuda_only_for_work_that_gains(requested, gains, chosen, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("CUBLAS_WORKSPACE_CONFIG", ":16:8")
    context = Context(device=requested)
    assert device_for(context, gains) == chosen
    assert context.devices == {chosen}


def test_the_callers_settings_and_generator_come_back():
    threads, state = torch.get_num_threads(), torch.get_rng_state()
    draws = []
    for _ in range(2):
        with reproducible("cuda"), seeded(7):
            assert torch.are_deterministic_algorithms_enabled()
            assert torch.get_num_threads() == 1
            draws.append(torch.rand(3).tolist())
    assert draws[0] == draws[1]
    assert not torch.are_deterministic_algorithms_enabled()
    assert torch.get_num_threads() == threads
    assert torch.equal(torch.get_rng_state(), state)
