"""Records what PyTorch answers for each default model, for the tests of `assize-infer`.

Run it after changing a default model or its revision:

    pip install torch transformers
    python scripts/record_logits.py
"""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

FIXTURE = Path(__file__).resolve().parent.parent / "crates/infer/tests/it/pytorch.json"

RERANKERS = [
    "cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1@1427fd652930e4ba29e8149678df786c240d8825",
]
EMBEDDERS = [
    "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
]
READERS = [
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    "cross-encoder/nli-deberta-v3-small@fa2804872c3b4bd748f38c0185cc85775361e735",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli@8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
]

# Past 128 tokens, where DeBERTa's distances start to share buckets, and short of the
# 256 at which a reranker cuts.
LONG = (
    "The lighthouse on the northern cape was finished in 1871, after three winters in "
    "which storms carried off the scaffolding. Its first keeper, a retired pilot, "
    "climbed the 214 steps every evening to trim the wick and wind the clockwork that "
    "turned the lens. Supplies came by boat once a month, weather permitting, and the "
    "family kept goats and grew potatoes behind a stone wall. Paraffin replaced rape "
    "oil in 1890, a foghorn followed ten years later, and a cable from the mainland "
    "brought electricity shortly before the war. The last keeper left in 1988, when "
    "the lamp was automated. Since then the cottages have been let to walkers in "
    "summer, while a society of volunteers paints the tower, counts the nesting "
    "seabirds and shows visitors the logbooks, in which every passing ship was noted."
)

# Each is a passage and a claim.
PAIRS = [
    ("Water boils at 100 degrees Celsius at sea level.", "Water can boil."),
    ("The bridge was closed to cars in 2019.", "Cars still cross the bridge."),
    ("Il Po è il fiume più lungo d'Italia.", "L’Arno è più lungo del Po, perché sì."),
    ("  my cat 🐈‍⬛ hates  the ﬁsh 🫎🫎 ½\tnaïve 東京\n", "CATS LOVE FISH 😂!!"),
    ("", "Nothing is known."),
    (LONG, "Nobody has tended the lighthouse lamp by hand since the late 1980s."),
]


def load(model: str, kind: Any) -> tuple[Any, Tokenizer]:
    """Loads a model in single precision, with its tokenizer exactly as published."""
    name, revision = model.split("@")
    network = kind.from_pretrained(name, revision=revision).float().eval()
    path = hf_hub_download(name, "tokenizer.json", revision=revision)
    tokenizer = Tokenizer.from_file(path)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return network, tokenizer


def run(network: Any, tokenizer: Tokenizer, *texts: str) -> Any:
    """Runs a model on one text or one pair."""
    encoding = tokenizer.encode(*texts)
    if len(encoding.ids) > 256 or (LONG in texts and len(encoding.ids) < 160):
        raise ValueError(f"a text has an unsuitable length: {len(encoding.ids)} tokens")
    return network(
        input_ids=torch.tensor([encoding.ids]),
        token_type_ids=torch.tensor([encoding.type_ids]),
    )


def rounded(values: torch.Tensor) -> list[float]:
    """Keeps the digits that single precision can vouch for."""
    return [round(value, 5) for value in values.tolist()]


def rank(model: str) -> list[list[float]]:
    """The logit of each passage, with its claim as the query."""
    loaded = load(model, transformers.AutoModelForSequenceClassification)
    return [rounded(run(*loaded, claim, text).logits[0]) for text, claim in PAIRS]


def entail(model: str) -> list[list[float]]:
    """The logits of each pair: entailment, neutral, contradiction."""
    network, tokenizer = load(model, transformers.AutoModelForSequenceClassification)
    labels = ("entailment", "neutral", "contradiction")
    order = [network.config.label2id[label] for label in labels]
    return [rounded(run(network, tokenizer, *pair).logits[0][order]) for pair in PAIRS]


def embed(model: str) -> list[list[float]]:
    """The mean of each passage's tokens, at unit length."""
    loaded = load(model, transformers.AutoModel)
    means = [run(*loaded, text).last_hidden_state[0].mean(0) for text, _ in PAIRS]
    return [rounded(mean / mean.norm()) for mean in means]


def main() -> None:
    """Writes the fixture, one model a line."""
    torch.set_grad_enabled(False)
    record: dict[str, Any] = {
        "versions": f"torch {torch.__version__}, transformers {transformers.__version__}",
        "pairs": PAIRS,
    }
    for models, verb in [(RERANKERS, rank), (READERS, entail), (EMBEDDERS, embed)]:
        record.update({model: verb(model) for model in models})
    lines = [
        f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}"
        for key, value in record.items()
    ]
    FIXTURE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
