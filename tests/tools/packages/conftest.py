"""Runs a packaged program. $MERELS_COMMAND starts it, as in "wine /somewhere/merels.exe"."""

import os
import shlex
import subprocess

import pytest


class Program:
    def __init__(self, command):
        self.command = command
        self.started = []

    def run(self, *arguments, status=0, **options):
        done = subprocess.run(
            [*self.command, *arguments], capture_output=True, timeout=120, **options
        )
        assert done.returncode == status, done.stderr.decode()
        return done

    def start(self, *arguments, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.started.append(subprocess.Popen([*self.command, *arguments], **streams | options))
        return self.started[-1]


def packaged():
    return Program(shlex.split(os.environ["MERELS_COMMAND"]))


@pytest.fixture
def merels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for variable in ("MERELS_DB", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    program = packaged()
    yield program
    for process in program.started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def three(tmp_path_factory):
    """The game of three stones, in a folder whose name no single code page can spell."""
    folder = tmp_path_factory.mktemp("db") / "Mühle мельница 九 🎲" / "three"
    packaged().run("solve", "--stones", "3", "--distance", "end", "--db", folder)
    return folder
