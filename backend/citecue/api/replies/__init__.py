"""Declares every reply. Use the names through the package, as `replies.Item` is not the library's own `Item`."""

from citecue.api.replies.common import *  # noqa: F403
from citecue.api.replies.library import *  # noqa: F403
from citecue.api.replies.page import *  # noqa: F403
from citecue.api.replies.reviews import *  # noqa: F403
from citecue.api.replies.server import *  # noqa: F403
from citecue.api.replies.writing import *  # noqa: F403
