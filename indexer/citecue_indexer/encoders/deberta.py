"""Writes the entailment model, which is a DeBERTa-v3 classifier, straight to ONNX with int8 weights."""

from pathlib import Path

import numpy as np
import onnx

from citecue_core.arrays import Floats, Ints
from citecue_core.models.entailment import MOST_TOKENS
from citecue_indexer.encoders.graph import FUSED, Graph


def deberta(folder: Path, bits: int | None) -> onnx.ModelProto:
    """Returns a network that gives the logits of one unpadded text. Its weights are rounded to `bits`, if given."""
    graph = _Deberta(folder, bits)
    return graph.model(("ids",), graph.logits("ids"))


class _Deberta(Graph):
    def logits(self, ids: str) -> str:
        hidden = self.looked_up("deberta.embeddings.word_embeddings.weight", ids)
        hidden = self._normalised(hidden, "deberta.embeddings.LayerNorm")
        distances = self._distances(ids)
        layers = self.config["num_hidden_layers"]
        for layer in range(layers):
            name = f"deberta.encoder.layer.{layer}"
            attended = self._attention(hidden, f"{name}.attention.self", *distances)
            if layer == layers - 1:  # Only the first token is classified.
                hidden, attended = (self.add("Gather", value, [0], axis=1) for value in (hidden, attended))
            hidden = self._added(hidden, attended, f"{name}.attention.output")
            inner = self.add("Gelu", self._dense(hidden, f"{name}.intermediate.dense"), domain=FUSED)
            hidden = self._added(hidden, inner, f"{name}.output")
        pooled = self.add("Gelu", self._exact(hidden, "pooler.dense"), domain=FUSED)
        return self._exact(pooled, "classifier")

    def _distances(self, ids: str) -> tuple[str, str, str]:
        """Returns the rows of the table of distances that a text needs, and which of them each pair of tokens has.

        The second value is by query and then key, and the third by key and then query.
        """
        length = self.add("Shape", ids, start=1)
        square = self.add("Concat", length, length, axis=0)
        buckets = self.add("Slice", self._buckets(), [0, 0], square)
        first = self.add("ReduceMin", buckets, keepdims=0)
        rows = self.add("Range", first, self.add("Add", self.add("ReduceMax", buckets, keepdims=0), 1), 1)
        shape = self.add("Concat", [1, self.config["num_attention_heads"]], square, axis=0)
        by_query = self.add("Expand", self.add("Sub", buckets, first), shape)
        return rows, by_query, self.add("Transpose", by_query, perm=[0, 1, 3, 2])

    def _buckets(self) -> Ints:
        """Returns each distance's row. Near ones have a row each, and far ones share rows on a logarithmic scale."""
        span, longest = self.config["position_buckets"], self.config["max_position_embeddings"]
        near = span // 2
        distance = np.subtract.outer(np.arange(MOST_TOKENS), np.arange(MOST_TOKENS))
        far = np.ceil(np.log(np.maximum(abs(distance), near) / near) / np.log((longest - 1) / near) * (near - 1)) + near
        buckets = np.where(abs(distance) <= near, distance, far * np.sign(distance))
        return np.asarray(np.clip(buckets + span, 0, 2 * span - 1), np.int64)

    def _attention(self, hidden: str, name: str, rows: str, by_query: str, by_key: str) -> str:
        heads = self.config["num_attention_heads"]
        scale = float(3 * self.config["hidden_size"] // heads) ** -0.5
        queries, keys, values = self.split(
            self._dense(hidden, *(f"{name}.{p}_proj" for p in ("query", "key", "value"))), 3
        )

        def against_distances(tokens: str, projection: str, places: str) -> str:
            table = self._distance_table() @ self.weight(f"{projection}.weight").T + self.weight(f"{projection}.bias")
            table = (scale * table).reshape(len(table), heads, -1).transpose(1, 0, 2)
            needed = self.add("Gather", table, rows, axis=1)
            by_head = self.add("Transpose", self.add("Reshape", tokens, [1, 0, heads, -1]), perm=[0, 2, 1, 3])
            scores = self.add("FusedMatMul", by_head, needed, transB=1, domain=FUSED)
            return self.add("GatherElements", scores, places, axis=-1)

        of_queries = against_distances(queries, f"{name}.key_proj", by_query)
        of_keys = self.add("Transpose", against_distances(keys, f"{name}.query_proj", by_key), perm=[0, 1, 3, 2])
        bias = "", "", self.add("Add", of_queries, of_keys)
        return self.add("MultiHeadAttention", queries, keys, values, *bias, num_heads=heads, scale=scale, domain=FUSED)

    def _distance_table(self) -> Floats:
        table = self.weight("deberta.encoder.rel_embeddings.weight")
        centred = table - table.mean(axis=1, keepdims=True)
        standard = centred / np.sqrt(centred.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        weight, bias = (self.weight(f"deberta.encoder.LayerNorm.{part}") for part in ("weight", "bias"))
        return np.asarray(standard * weight + bias, np.float32)

    def _added(self, hidden: str, inputs: str, name: str) -> str:
        return self._normalised(self.add("Add", hidden, self._dense(inputs, f"{name}.dense")), f"{name}.LayerNorm")

    def _dense(self, inputs: str, *names: str) -> str:
        weight, bias = (
            np.concatenate([self.weight(f"{name}.{part}") for name in names]) for part in ("weight", "bias")
        )
        return self.add("Add", self.linear_by_token(inputs, weight), bias)

    def _exact(self, inputs: str, name: str) -> str:
        return self.add("Add", self.add("MatMul", inputs, self.weight(f"{name}.weight").T), self.weight(f"{name}.bias"))

    def _normalised(self, hidden: str, name: str) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.add("LayerNormalization", hidden, weight, bias, epsilon=self.config["layer_norm_eps"])
