"""How long each user of torch takes on the CPU and on a CUDA GPU, in one run.

    python benchmarks/devices.py [--only PART]...

A GPU works while the CPU waits, so times are wall times. Run this on an idle machine.
"""

import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click
import tokenizers
import torch
import transformers

from nesta_core.component import Context
from nesta_core.errors import NestaError
from nesta_plugins.common.devices import device_for
from nesta_plugins.learners.lnn import Lnn
from nesta_registry import Config, Experiment, build, run

POLICIES = ("text", "drrn", "twc", "kg-a2c", "bike", "cbr")
WIDTHS = (128, 256, 512)
SENTENCE = "You see a wet hoodie and a pair of dirty socks on the old wooden table ."
GRAPH_TOKENS = 64
BART_BASE = {
    "d_model": 768,
    **dict.fromkeys(("encoder_layers", "decoder_layers"), 6),
    **dict.fromkeys(("encoder_attention_heads", "decoder_attention_heads"), 12),
    **dict.fromkeys(("encoder_ffn_dim", "decoder_ffn_dim"), 3072),
}

Row = tuple[str, Callable[[str], float]]
"""A piece of work, and what measures its seconds on a device."""


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    """Each piece of work ends by copying its result to the CPU, which waits for the GPU."""
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def lnn() -> Iterator[Row]:
    with patch.object(Lnn, "propose", autospec=True, side_effect=Lnn.propose) as propose:
        run(device="cpu")
    largest = max((call.args[1] for call in propose.call_args_list), key=len)

    def batch(copies: int, device: str) -> float:
        return seconds(build("learner", "lnn", Context(device=device)).propose, largest * copies)

    yield "A default run", lambda device: seconds(run, device=device)
    for copies in (1, 100):
        yield f"A batch of {len(largest) * copies:,} neurons", partial(batch, copies)


def baselines() -> Iterator[Row]:
    def step(policy: str, options: dict[str, int], device: str) -> float:
        settings = {"knowledge": "supplied", "memory": "none", "pruner": "none", "episodes": 2}
        trained = Experiment(Config.of(settings, options, policy=policy, device=device)).train()
        return trained.seconds / trained.steps

    for policy in POLICIES:
        yield f"A training step of `{policy}`", partial(step, policy, {})
    for policy in ("text", "drrn", "bike"):
        for width in WIDTHS:
            options = {f"policy.{policy}.width": width}
            yield f"A training step of `{policy}`, width {width}", partial(step, policy, options)


def amrlib() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        save_untrained_bart(Path(folder))
        parser = cache(lambda device: build("parser", "amr", Context(device=device), model=folder))

        def parse(count: int, device: str) -> float:
            return seconds(parser(device).parse, [f"{number} {SENTENCE}" for number in range(count)])

        yield "Parsing 1 sentence", partial(parse, 1)
        yield "Parsing 16 sentences", partial(parse, 16)


def save_untrained_bart(folder: Path) -> None:
    """An amrlib model of parse_xfm_bart_base's size, with random weights. Every graph has one length."""
    task = {"model_name_or_path": "untrained", "max_in_len": 100, "max_out_len": GRAPH_TOKENS}
    config = transformers.BartConfig(**BART_BASE, task_specific_params={"parse_amr": task})
    torch.manual_seed(0)
    model = transformers.BartForConditionalGeneration(config)
    model.generation_config.min_length = GRAPH_TOKENS
    model.save_pretrained(folder)
    words = ["<s>", "<pad>", "</s>", "<unk>", *(f"word{n}" for n in range(4, config.vocab_size))]
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: n for n, w in enumerate(words)}, "<unk>"))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    transformers.PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>").save_pretrained(folder)
    (folder / "amrlib_meta.json").write_text("{}")


PARTS = {"lnn": lnn, "baselines": baselines, "amrlib": amrlib}


@click.command(help=__doc__)
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="Measure only these parts.")
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True, help="The fastest counts.")
def main(only: tuple[str, ...], repeats: int) -> None:
    try:
        device_for(Context(device="cuda"), gains_from_cuda=True)
    except NestaError as error:
        raise click.ClickException("This needs a CUDA GPU, and torch finds none.") from error
    transformers.logging.disable_progress_bar()
    click.echo(
        f"{torch.cuda.get_device_name()}, torch {torch.__version__}, {torch.get_num_threads()} threads"
    )
    click.echo("\n| Work | CPU, ms | GPU, ms | GPU's speed |\n|---|--:|--:|--:|")
    for part in only or PARTS:
        for name, measure in PARTS[part]():
            # The devices take turns, because a machine's speed drifts. The first turn fills the caches.
            turns = [(measure("cpu"), measure("cuda")) for _ in range(repeats)]
            cpu, gpu = map(min, zip(*turns, strict=True))
            click.echo(f"| {name} | {1000 * cpu:,.2f} | {1000 * gpu:,.2f} | {cpu / gpu:.2f}× |")


if __name__ == "__main__":
    main()
