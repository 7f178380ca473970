"""Lists the signals by which works are ranked.

To add some, write a module that declares a `SignalGroup`, put the group in `SIGNALS`, and train the combiner again.
A signal's name is stored in the weights and shown in replies, so it must not change.
"""

from citecue.ranking.signals import authors, citing, draft, graph, keywords, links, meaning, passages, topic

# A group can read the library-wide signals of the groups before it.
SIGNALS = (
    meaning.GROUP,
    keywords.GROUP,
    draft.GROUP,
    authors.GROUP,
    topic.GROUP,
    citing.GROUP,
    links.GROUP,
    graph.GROUP,
    passages.GROUP,
)

SIGNAL_NAMES = tuple(name for group in SIGNALS for name in group.names)
MONOTONE = tuple(name for group in SIGNALS if group.monotone for name in group.names)
SUPPLIERS = {signal.name: signal.supplies for group in SIGNALS for signal in group.signals if signal.supplies}
FUSED = tuple(signal.name for group in SIGNALS for signal in group.signals if signal.fused)
