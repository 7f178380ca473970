"""Writes the built-in encoders, which are ModernBERTs, straight to ONNX with fused attention and int8 weights.

Tracing them with torch takes most of a minute, and gives a graph that runs at a third of the speed.
"""

from pathlib import Path

import numpy as np
import onnx

from citecue_core.models.encoder import DEPTHS, LONGEST_WINDOW
from citecue_indexer.encoders.graph import FUSED, Graph

_MASKED = -1e4


def modernbert(folder: Path, bits: int | None) -> onnx.ModelProto:
    """Returns a network that reads one unpadded text at a time. Its weights are rounded to `bits`, or stay float32."""
    graph = _ModernBert(folder, bits)
    layers = graph.config["num_hidden_layers"]
    hidden = graph.normalised(graph.looked_up("embeddings.tok_embeddings.weight", "ids"), "embeddings.norm")
    by_layer = []
    nearby = graph.local_attention_bias("mask")
    for layer in range(layers):
        hidden = graph.add("Add", hidden, graph.attention(hidden, layer, nearby))
        hidden = graph.add("Add", hidden, graph.feed_forward(hidden, layer))
        by_layer.append(hidden)
    last = graph.normalised(hidden, "final_norm")
    inner = [by_layer[layers * depth // DEPTHS - 1] for depth in range(1, DEPTHS)]
    return graph.model(
        ("ids", "mask"), graph.add("Gather", last, 0, axis=1), graph.add("Concat", *inner, last, axis=-1)
    )


class _ModernBert(Graph):
    def local_attention_bias(self, mask: str) -> str:
        places = np.arange(LONGEST_WINDOW)
        bias = np.float32(_MASKED) * (np.abs(places[:, None] - places) > self.config["local_attention"] // 2)
        length = self.add("Shape", mask, start=1)
        return self.add("Slice", bias[None, None], [0, 0], self.add("Concat", length, length, axis=0), [2, 3])

    def attention(self, hidden: str, layer: int, nearby: str) -> str:
        name, heads = f"layers.{layer}.attn", self.config["num_attention_heads"]
        is_global = layer % self.config["global_attn_every_n_layers"] == 0
        width = self.config["hidden_size"] // heads
        base = self.config["global_rope_theta" if is_global else "local_rope_theta"]
        angles = np.arange(LONGEST_WINDOW)[:, None] / base ** (np.arange(0, width, 2) / width)
        rotation = [0], np.cos(angles, dtype=np.float32), np.sin(angles, dtype=np.float32)

        inputs = self.normalised(hidden, f"{name}_norm") if layer else hidden
        *turned, values = self.split(self.linear(inputs, self.weight(f"{name}.Wqkv.weight")), 3)
        queries, keys = (self.add("RotaryEmbedding", part, *rotation, domain=FUSED) for part in turned)
        bias = () if is_global else ("", "", nearby)
        attended = self.add("MultiHeadAttention", queries, keys, values, *bias, num_heads=heads, domain=FUSED)
        return self.linear_by_token(attended, self.weight(f"{name}.Wo.weight"))

    def feed_forward(self, hidden: str, layer: int) -> str:
        name = f"layers.{layer}.mlp"
        inputs, gate = self.split(
            self.linear(self.normalised(hidden, f"{name}_norm"), self.weight(f"{name}.Wi.weight")), 2
        )
        if self.config["hidden_activation"] == "silu":
            activated = self.add("QuickGelu", inputs, alpha=1.0, domain=FUSED)
        else:
            activated = self.add("Gelu", inputs, domain=FUSED)
        return self.linear_by_token(self.add("Mul", activated, gate), self.weight(f"{name}.Wo.weight"))

    def normalised(self, hidden: str, name: str) -> str:
        return self.add("LayerNormalization", hidden, self.weight(f"{name}.weight"), epsilon=self.config["norm_eps"])
