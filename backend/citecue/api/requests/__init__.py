"""Declares every request, with the limits on its fields. Use the names through the package: `requests.Filter`."""

from citecue.api.requests.common import *  # noqa: F403
from citecue.api.requests.library import *  # noqa: F403
from citecue.api.requests.page import *  # noqa: F403
from citecue.api.requests.reviews import *  # noqa: F403
from citecue.api.requests.server import *  # noqa: F403
from citecue.api.requests.writing import *  # noqa: F403
