"""What the tests of the Python module share."""

import os
import subprocess

import merels
import pytest


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def program(*arguments):
    return run(os.environ["MERELS_PROGRAM"], *arguments)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("db")
    program("solve", "--stones", "4", "--distance", "end", "--db", path)
    return path


@pytest.fixture
def database(folder):
    with merels.Database(folder) as opened:
        yield opened
