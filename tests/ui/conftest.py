import pytest


@pytest.fixture
def phone(room):
    return room.phone()
