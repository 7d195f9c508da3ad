import pytest

from tests.servers import mail_servers


@pytest.fixture(scope="session")
def running_servers():
    users = {f"user{number}@example.org": f"secret-{number}" for number in range(200)}
    with mail_servers(users | {"zoe@example.org": 'pässwörd "1"', "the judge": "secret"}) as servers:
        yield servers, iter(users)


@pytest.fixture
def servers(running_servers):
    return running_servers[0]


@pytest.fixture
def user(running_servers):
    """An address with an empty mailbox."""
    return next(running_servers[1])
