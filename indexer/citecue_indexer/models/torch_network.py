"""The encoder under torch, on a GPU when there is one, and its export for the server."""

import logging
import warnings
from pathlib import Path

import torch
import transformers
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from citecue_indexer.arrays import Floats, Ints
from citecue_indexer.errors import ModelError
from citecue_indexer.models.encoder import DEPTHS, Encoder, EncoderInfo
from citecue_indexer.models.hub import Checkpoint

LONGEST_WINDOW = 768  # holds nearly every abstract; attention grows with its square
GPU_BATCH_TOKENS = 16_384


class _VectorAndStates(torch.nn.Module):
    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.transformer = model.transformers_model
        self.pooling = torch.nn.ModuleList(list(model.children())[1:])

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        assert self.transformer is not None
        output = self.transformer(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        features = {"token_embeddings": output.last_hidden_state, "attention_mask": mask}
        for module in self.pooling:
            features = module(features)
        layers = len(output.hidden_states) - 1
        inner = [output.hidden_states[layers * depth // DEPTHS] for depth in range(1, DEPTHS)]
        return features["sentence_embedding"], torch.cat([*inner, output.last_hidden_state], dim=-1)


class TorchNetwork:
    def __init__(self, checkpoint: Checkpoint) -> None:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            # The built-in checkpoints are bfloat16, which most CPUs emulate slowly.
            options = {"dtype": torch.float32, "use_safetensors": True}
            model = SentenceTransformer(str(checkpoint.folder), model_kwargs=options, local_files_only=True)
        except Exception as error:  # a broken folder fails with whatever the loader of that file raises
            raise ModelError(
                f"The encoder {checkpoint.name} could not be loaded: {error} "
                "Give --encoder a sentence-transformers model with safetensors weights."
            ) from error
        self.device = model.device
        self._module = _VectorAndStates(model).eval()
        self.tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
        self.info = EncoderInfo(
            name=checkpoint.name,
            revision=checkpoint.revision,
            dimensions=model.get_embedding_dimension() or 0,
            window=min(model.max_seq_length or LONGEST_WINDOW, LONGEST_WINDOW),
            query_prompt=model.prompts.get("query") or "",
            document_prompt=model.prompts.get("document") or model.prompts.get("passage") or "",
        )

    def __call__(self, ids: Ints, mask: Ints) -> tuple[Floats, Floats]:
        with torch.inference_mode():
            vectors, states = self._module(*(torch.from_numpy(array).to(self.device) for array in (ids, mask)))
        return vectors.cpu().numpy(), states.cpu().numpy()

    def encoder(self) -> Encoder:
        if self.device.type == "cpu":
            return Encoder(self.info, self.tokenizer, self)
        return Encoder(self.info, self.tokenizer, self, GPU_BATCH_TOKENS)

    def export(self, path: Path) -> None:
        ids = torch.ones((2, 16), dtype=torch.int64)
        mask = torch.ones_like(ids)
        mask[1, 10:] = 0  # without padding in the example, the trace would drop the mask
        any_size = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
        logging.getLogger("torch.onnx").setLevel(logging.ERROR)
        try:
            with warnings.catch_warnings(action="ignore"):
                torch.onnx.export(
                    self._module.cpu(),
                    (ids, mask),
                    path,
                    input_names=["ids", "mask"],
                    dynamic_shapes=(any_size, any_size),
                    dynamo=True,
                    verbose=False,
                )
        except torch.onnx.OnnxExporterError as error:
            raise ModelError(
                f"The encoder {self.info.name} cannot be exported to ONNX. Choose another with --encoder."
            ) from error
        finally:
            self._module.to(self.device)
