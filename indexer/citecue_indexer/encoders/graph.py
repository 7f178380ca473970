"""Builds an ONNX graph node by node from the weights in a model's folder, rounding those of linear layers to int8."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import deserialize

from citecue_core.arrays import Floats

FUSED = "com.microsoft"  # ONNX Runtime's own operators are in this domain.
_TYPES = {"BF16": TensorProto.BFLOAT16, "F16": TensorProto.FLOAT16, "F32": TensorProto.FLOAT}


class Graph:
    def __init__(self, folder: Path, bits: int | None) -> None:
        """Reads the model. The weights of its linear layers are rounded to `bits`, or stay float32."""
        self.config = json.loads((folder / "config.json").read_bytes())
        self._stored = dict(deserialize((folder / "model.safetensors").read_bytes()))  # type: ignore[no-untyped-call]
        self._bits = bits
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node, and returns the name of its result. An input is the name of a value, or a constant."""
        return self._node(operator, inputs, 1, attributes)[0]

    def split(self, value: str, parts: int) -> list[str]:
        return self._node("Split", (value,), parts, {"axis": -1, "num_outputs": parts})

    def looked_up(self, name: str, ids: str) -> str:
        """Adds the token embeddings. Their table stays as it is, and on disk, where only rows in use are read."""
        table = self._stored[name]
        self._constants.append(
            helper.make_tensor("table", _TYPES[table["dtype"]], table["shape"], bytes(table["data"]), raw=True)
        )
        return self.add("Cast", self.add("Gather", "table", ids), to=TensorProto.FLOAT)

    def linear(self, inputs: str, weight: Floats) -> str:
        """Adds a linear layer without a bias. `weight` has a row for each output."""
        if not self._bits:
            return self.add("MatMul", inputs, weight.T)
        steps = np.abs(weight).max(axis=1) / (2 ** (self._bits - 1) - 1)
        rounded = np.round(weight.T / steps).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", inputs, rounded, steps, domain=FUSED)

    def linear_by_token(self, inputs: str, weight: Floats) -> str:
        """Adds a linear layer with a scale for each token, since a few have inputs that would swamp the others."""
        largest = self.add("Add", self.add("ReduceMax", self.add("Abs", inputs), [-1]), np.float32(1e-6))
        return self.add("Mul", self.linear(self.add("Div", inputs, largest), weight), largest)

    def weight(self, name: str) -> Floats:
        """Returns a weight in float32. NumPy lacks bfloat16, which is a float32's upper half."""
        stored = self._stored[name]
        if stored["dtype"] == "BF16":
            values = (np.frombuffer(stored["data"], "<u2").astype(np.uint32) << 16).view(np.float32)
        else:
            values = np.frombuffer(stored["data"], helper.tensor_dtype_to_np_dtype(_TYPES[stored["dtype"]]))
        return values.astype(np.float32, copy=False).reshape(stored["shape"])

    def model(self, inputs: tuple[str, ...], *outputs: str) -> onnx.ModelProto:
        """Returns the network, each of whose inputs has an integer for every token of one text."""
        graph = helper.make_graph(
            self._nodes,
            "network",
            [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10)

    def _node(self, operator: str, inputs: tuple[Any, ...], results: int, attributes: dict[str, Any]) -> list[str]:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        outputs = [f"{operator}-{len(self._nodes)}-{number}" for number in range(results)]
        self._nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def _constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant-{len(self._constants)}"))
        return self._constants[-1].name
