"""Fine-tune t5-small on the built-in converter's graphs, and save it as an amrlib model.

    python benchmarks/finetune_amr.py OUT [--games DIR]... [--steps N] [--bfloat16]

The sentences come from random play on training games only: the household suite's, and DIR/train.
The model imitates our own converter, so it proves the amrlib path and is no independent parser.
"""

import argparse
import json
import random
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import torch
from amrlib.models.parse_xfm.penman_serializer import PenmanSerializer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from nesta_core.files import staged
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition
from nesta_registry.tools.parser_accuracy import wander

BASE = "google-t5/t5-small"
BATCH = 8
META = {
    "model_type": "stog",
    "version": "0.1.0",
    "inference_module": ".parse_xfm.inference",
    "inference_class": "Inference",
    "model_fn": "model.safetensors",
}


def examples(configs: list[Config], rng: random.Random) -> Counter[tuple[str, str]]:
    """Masked sentences with their serialised graphs, counted by the games that they occur in."""
    found: Counter[tuple[str, str]] = Counter()
    for config in configs:
        composition = Composition(config)
        reader = composition.perception.reader
        for game in composition.splits["train"]:
            graphs = {}
            with closing(game.open()) as environment:
                for seen, names in wander(environment, rng, 40):
                    for text in (seen.description, seen.inventory, seen.objective):
                        graphs |= reader.graphs(text, names)
            found.update((s, PenmanSerializer(g.penman).get_graph_string()) for s, g in graphs.items() if g)
    return found


def train(
    model, tokenizer, counts: Counter[tuple[str, str]], steps: int, bfloat16: bool, rng: random.Random
) -> None:
    # Neighbours in length share a batch, which saves padding.
    pairs = sorted(counts, key=lambda pair: (len(pair[1]), pair))
    drawn = sorted(rng.choices(range(len(pairs)), [counts[pair] ** 0.5 for pair in pairs], k=steps * BATCH))
    drawn.sort(key=lambda index: index + rng.gauss(0, len(pairs) / 10))
    batches = [drawn[start : start + BATCH] for start in range(0, len(drawn), BATCH)]
    rng.shuffle(batches)
    model.get_input_embeddings().requires_grad_(False)
    optimizer = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=1e-3, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 20, 1 - step / steps)
    )
    # Dropout stays off: the budget is too short to overfit in.
    model.eval()
    for step, batch in enumerate(batches, 1):
        sentences, graphs = zip(*(pairs[index] for index in batch), strict=True)
        encoded = tokenizer(list(sentences), text_target=list(graphs), padding=True, return_tensors="pt")
        encoded["labels"][encoded["labels"] == tokenizer.pad_token_id] = -100
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            loss = model(**encoded, use_cache=False).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 25 == 0:
            print(f"step {step}: loss {loss.item():.3f}, {time.process_time():.0f} CPU-seconds", flush=True)


def save(model, tokenizer, folder: Path) -> None:
    settings = {"model_name_or_path": BASE, "max_in_len": 100, "max_out_len": 300}
    model.config.task_specific_params = {"parse_amr": settings}
    with staged(folder) as draft:
        model.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        (draft / "amrlib_meta.json").write_text(json.dumps(META))


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    flags.add_argument("out", type=Path, help="a folder that does not exist yet")
    flags.add_argument("--games", type=Path, action="append", default=[], metavar="DIR")
    flags.add_argument("--steps", type=int, default=500)
    flags.add_argument("--bfloat16", action="store_true", help="faster on CPUs that have it, else slower")
    arguments = flags.parse_args()
    if arguments.out.exists():
        flags.error(f"{arguments.out} exists already")
    torch.set_flush_denormal(True)
    rng = random.Random(0)
    household = Config.of(set={"household.train_games": 25, "household.games": 1})
    counts = examples([household, *(Config.of(games=folder) for folder in arguments.games)], rng)
    print(f"{len(counts)} sentence shapes", flush=True)
    model, tokenizer = AutoModelForSeq2SeqLM.from_pretrained(BASE), AutoTokenizer.from_pretrained(BASE)
    train(model, tokenizer, counts, arguments.steps, arguments.bfloat16, rng)
    save(model, tokenizer, arguments.out)


if __name__ == "__main__":
    main()
