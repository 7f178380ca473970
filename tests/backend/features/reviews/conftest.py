import pytest

from tests.support.reviewed import Reviewed


@pytest.fixture
def table(tmp_path):
    return Reviewed(tmp_path)
