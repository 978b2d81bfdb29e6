import pytest
from served import client_of


@pytest.fixture
def api(tmp_path):
    with client_of(tmp_path) as client:
        yield client
