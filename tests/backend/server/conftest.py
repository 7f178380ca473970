import pytest

from citecue.api.discovery import Address
from citecue.server.app import create_app
from citecue.server.web.access import Invitations

ADDRESS = Address(1234, "token", 1)


@pytest.fixture
def client_of():
    """Gives a function that returns a client of a service's app, which sends the token."""

    def client_of(service, home=None):
        client = create_app(service, ADDRESS, Invitations(ADDRESS), home or service.home).test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {ADDRESS.token}"
        return client

    return client_of
