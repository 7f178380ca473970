"""Gets the models ready for the stages, loading no more than a sync needs. No other part of a sync uses torch."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Protocol

from citecue_core.arrays import Floats, Ints
from citecue_core.errors import ModelError, Problem, ProblemKind
from citecue_core.home import Home
from citecue_core.models import exported, hub
from citecue_core.models.encoder import Encoder
from citecue_core.models.graph import GraphData, GraphModel
from citecue_core.models.heads.abstract_moves import AbstractMoveTagger, shipped_tagger
from citecue_core.models.heads.body_moves import BodyMoveTagger, shipped_body_move_tagger
from citecue_core.models.heads.matcher import Matcher, shipped_matcher
from citecue_core.models.heads.sentence_vectors import SentenceHead, shipped_sentence_head
from citecue_core.progress import Job, Progress, Report, Stage
from citecue_indexer.filing.data import FilingData
from citecue_indexer.with_torch import missing_packages

_FEW_ABSTRACTS = 150  # The export encodes this many in about the time that importing torch takes.


@dataclass(frozen=True)
class EncoderHeads:
    """Holds the heads that were trained on one encoder's states. An encoder that is not built in has none."""

    abstract_moves: AbstractMoveTagger | None = None
    body_moves: BodyMoveTagger | None = None
    sentence_vectors: SentenceHead | None = None
    matcher: Matcher | None = None


class ModelProvider(Protocol):
    """Gives the stages their models. Tests and benchmarks have quicker providers of their own."""

    problems: list[Problem]  # These are told to the user at once, such as a GPU that ran out of memory.
    devices: dict[Job, str]  # It has the type of device on which each job of this sync ran.

    def encoder(self, setting: str, known_as: str | None, workload: int) -> Encoder:
        """Returns the encoder that a setting names, and leaves an export of it for the server.

        `known_as` is the identity that the setting had before. `workload` is about how many abstracts await it.
        """

    def is_ready(self, identity: str) -> bool:
        """Tells whether the server can load this encoder."""

    def heads(self, identity: str) -> EncoderHeads:
        """Returns the heads for the encoder with this identity."""

    def prepare_judge(self, folder: Path | None) -> None:
        """Leaves an export of the entailment model for the server, from a copy in a folder or else from the hub."""

    def why_no_training(self) -> str:
        """Returns why the two methods below cannot be called, or "" if they can."""

    def train_graph_model(self, data: GraphData) -> GraphModel:
        """Trains the VGAE and the context network."""

    def gcn_scores(self, data: FilingData, rows: Ints) -> Floats:
        """Trains the filing GCN, and returns each collection's score for these rows."""


class DefaultModels:
    """Runs the encoder's export on the CPU where that is enough, and imports torch only where it is not."""

    def __init__(self, home: Home, report: Report) -> None:
        self._home = home
        self._report = report
        self._under_torch: dict[str, Encoder] = {}
        self._exported = cache(partial(exported.load_exported, home))
        self.problems: list[Problem] = []
        self.devices: dict[Job, str] = {}

    def encoder(self, setting: str, known_as: str | None, workload: int) -> Encoder:
        if setting in self._under_torch:
            return self._under_torch[setting]
        self.devices.setdefault(Job.ENCODING, "cpu")
        prefers_export = workload <= _FEW_ABSTRACTS or bool(missing_packages())
        if known_as and prefers_export and self.is_ready(known_as):
            return self._exported(known_as)

        self._report(Progress(Stage.DOWNLOAD))
        checkpoint = hub.fetch(setting)
        self._report(Progress(Stage.EXPORT))
        if hub.built_in_name(checkpoint.identity):
            if not self.is_ready(checkpoint.identity):
                from citecue_indexer.encoders.export import export_built_in

                export_built_in(self._home, checkpoint)
            if prefers_export or not _has_gpu():
                return self._exported(checkpoint.identity)
        self._under_torch[setting] = self._load_under_torch(checkpoint)
        return self._under_torch[setting]

    def is_ready(self, identity: str) -> bool:
        return exported.is_exported(self._home, identity)

    def heads(self, identity: str) -> EncoderHeads:
        return EncoderHeads(
            shipped_tagger(identity),
            shipped_body_move_tagger(identity),
            shipped_sentence_head(identity),
            shipped_matcher(identity),
        )

    def prepare_judge(self, folder: Path | None) -> None:
        from citecue_indexer.encoders.export import export_judge

        self._report(Progress(Stage.JUDGE))
        export_judge(self._home, hub.fetch_judge(folder))

    def why_no_training(self) -> str:
        return _install_advice() if missing_packages() else ""

    def train_graph_model(self, data: GraphData) -> GraphModel:
        from citecue_indexer.with_torch import devices, vgae

        self.devices[Job.GRAPH_TRAINING] = devices.training_device().type
        return vgae.train_graph_model(data, partial(self._fell_back, Job.GRAPH_TRAINING))

    def gcn_scores(self, data: FilingData, rows: Ints) -> Floats:
        from citecue_indexer.with_torch import devices, filing_gcn

        self.devices.setdefault(Job.FILING_TRAINING, devices.training_device().type)
        return filing_gcn.gcn_scores(data, rows, partial(self._fell_back, Job.FILING_TRAINING))

    def _load_under_torch(self, checkpoint: hub.Checkpoint) -> Encoder:
        if missing_packages():
            raise ModelError(
                f"The encoder {checkpoint.name} is not built in, so {_install_advice()}. "
                f"Or give --encoder {' or '.join(hub.BUILT_IN)}."
            )
        from citecue_indexer.with_torch.encoder import TorchNetwork

        network = TorchNetwork(checkpoint, partial(self._fell_back, Job.ENCODING))
        self.devices[Job.ENCODING] = network.device.type
        if not self.is_ready(checkpoint.identity):
            exported.export(self._home, network.info, network.tokenizer, network.export)
        return network.encoder()

    def _fell_back(self, job: Job) -> None:
        self.devices[job] = "cpu"
        cause = "it ran on the CPU instead; close other programs that use the GPU"
        if (problem := Problem(ProblemKind.GPU_OUT_OF_MEMORY, job, cause)) not in self.problems:
            self.problems.append(problem)


def _install_advice() -> str:
    return f"it needs packages that are not installed: run `pip install {' '.join(missing_packages())}`"


def _has_gpu() -> bool:
    from citecue_indexer.with_torch.devices import CPU, encoding_device

    return encoding_device() != CPU
