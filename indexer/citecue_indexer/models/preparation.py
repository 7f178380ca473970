"""Getting an encoder ready for a sync, with as little work as the sync needs."""

from citecue_indexer.embedding import unembedded
from citecue_indexer.home import Home
from citecue_indexer.models import exported, hub
from citecue_indexer.models.encoder import Encoder
from citecue_indexer.progress import Progress, Report, Stage
from citecue_indexer.records import Item
from citecue_indexer.store.index import Index

_FEW_ITEMS = 50  # the export embeds this many in about the time that importing torch takes


def prepare_encoder(home: Home, index: Index, setting: str, items: list[Item], report: Report) -> Encoder | None:
    """Binds the index to the setting's encoder. If that cannot be had, the old one and its vectors stay."""
    current = index.encoder
    if current and setting == home.settings().encoder and exported.is_exported(home, current):
        missing = len(unembedded(index, items))
        if missing <= _FEW_ITEMS:
            exported.remove_other_exports(home, current)
            return exported.load_exported(home, current) if missing else None

    report(Progress(Stage.DOWNLOAD))
    checkpoint = hub.fetch(setting)
    report(Progress(Stage.EXPORT))
    from citecue_indexer.models.torch_network import TorchNetwork

    network = TorchNetwork(checkpoint)
    if not exported.is_exported(home, network.info.identity):
        exported.export(home, network)
    index.use_encoder(network.info.identity)
    exported.remove_other_exports(home, network.info.identity)
    return network.encoder()
