import pytest

import puzzlebase


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="session")
def cross(folder):
    return puzzlebase.build("cube-cross", dir=folder)


@pytest.fixture(scope="session")
def steps(folder):
    return puzzlebase.build("klotski-steps", dir=folder)
