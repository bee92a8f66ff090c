"""An installed build, seen as a user sees it. Each public method gives one part of a record."""

import functools
import http.client
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

from answers import READERS, read_json

QUICK_STEP = 29


class Installation:
    def __init__(self, build, release, scratch):
        self.release, self.scratch = release, scratch
        cache = (build / "CMakeCache.txt").read_text()
        self.cache = dict(re.findall(r"^(\w+):\w+=(.*)$", cache, re.MULTILINE))
        self.prefix = scratch / self.cache["CMAKE_INSTALL_PREFIX"].lstrip("/")
        self.libraries = self.prefix / self.cache["CMAKE_INSTALL_LIBDIR"]
        self.program = self.prefix / "bin/merels"
        self.folder = shutil.copytree(release / "databases", scratch / "databases")
        self.environment = {
            **{name: value for name, value in os.environ.items() if name != "MERELS_DB"},
            "XDG_DATA_HOME": str(scratch / "data"),
            "XDG_CACHE_HOME": str(scratch / "cache"),
            "OMP_WAIT_POLICY": "passive",
        }
        # Naming the component leaves the manifest of a real installation as it is.
        self._output("cmake", "--install", build, "--component", "Unspecified", DESTDIR=scratch)

    def files(self):
        if sys.platform != "linux":
            return None
        names = (self.release / "files.txt").read_text().split()
        libraries = self.cache["CMAKE_INSTALL_LIBDIR"]
        return {name: (self.prefix / name.replace("LIBDIR", libraries)).exists() for name in names}

    def symbols(self):
        if sys.platform != "linux":
            return None
        library = self.libraries / "libmerels.so"
        symbols = self._output("nm", "-D", "--defined-only", "--portability", library)
        soname = re.search(r"SONAME +(\S+)", self._output("objdump", "-p", library))
        return {"soname": soname[1], **dict(line.split()[:2] for line in symbols.splitlines())}

    def commands(self):
        return self._commands("commands.json")

    def routes(self):
        answers = {}
        for database, requests in self._cases("routes.json").items():
            command = [self.program, "serve", "--db", database, "--host", "127.0.0.1", "--port=0"]
            with subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, text=True
            ) as server:
                try:
                    address = urlsplit(server.stdout.readline().strip()).netloc
                    for request in requests:
                        answers[f"{database}: {request}"] = ask(address, *request.split(" ", 2))
                finally:
                    server.kill()
        return answers

    def clients(self):
        names = ("c_released", "c_rebuilt", "cpp_released", "cpp_rebuilt")
        self._build(*names)
        return {name: self._output(self._project / name).splitlines() for name in names}

    def python(self):
        if "-fsanitize" in self.cache["CMAKE_CXX_FLAGS"]:
            return None  # An ordinary Python cannot load a library that needs a sanitizer.
        modules = self.prefix / "lib/python3/dist-packages"
        output = self._output(sys.executable, self.release / "client.py", PYTHONPATH=modules)
        return {"client.py": output.splitlines()}

    def databases(self):
        return self._scan(QUICK_STEP)

    def whole(self):
        return self._scan(1) | self._commands("slow-commands.json")

    def _scan(self, step):
        self._build("scan")
        answers = {}
        for database in sorted((self.release / "databases").iterdir()):
            tables = database.with_suffix("").glob("*.wins.mrl")
            if subspaces := sorted(table.name.split(".")[0] for table in tables):
                output = self._output(self._project / "scan", database, step, *subspaces)
                answers[database.name] = dict(line.split() for line in output.splitlines())
        return answers

    def _commands(self, file):
        answers = {}
        for name, case in self._cases(file).items():
            for pattern, target in case.get("copy", {}).items():
                (self.folder / target).mkdir(exist_ok=True)
                for path in self.folder.glob(pattern):
                    shutil.copy(path, self.folder / target)
            arguments = shlex.split(case.get("run", name))
            variables = case.get("env", {})
            done = self._run(self.program, *arguments, text=case.get("in", ""), **variables)
            answers[name] = {"status": done.returncode}
            if "find" in case:
                answers[name]["output"] = re.findall(case["find"], done.stdout, re.MULTILINE)
            elif "out" in case and done.stdout:
                answers[name]["output"] = READERS[case["out"]](done.stdout)
        return answers

    @functools.cached_property
    def _project(self):
        """The clients' build folder, with the compilers and flags of the build under test."""
        folder = self.scratch / "clients"
        names = ("CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "CMAKE_C_FLAGS", "CMAKE_CXX_FLAGS")
        settings = [f"-D{name}={self.cache[name]}" for name in names if name in self.cache]
        settings += [f"-DCMAKE_PREFIX_PATH={self.prefix}", "-G" + self.cache["CMAKE_GENERATOR"]]
        self._output("cmake", "-S", self.release, "-B", folder, *settings)
        return folder

    def _build(self, *targets):
        self._output("cmake", "--build", self._project, "--parallel", 2, "--target", *targets)

    def _cases(self, file):
        return json.loads((self.release / file).read_text())

    def _run(self, *command, text="", **variables):
        return subprocess.run(
            [str(word) for word in command],
            input=text,
            cwd=self.folder,
            env=self.environment | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            text=True,
        )

    def _output(self, *command, **variables):
        done = self._run(*command, **variables)
        if done.returncode != 0:
            sys.exit(f"{shlex.join(done.args)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout


def ask(address, method, path, body=None):
    connection = http.client.HTTPConnection(address, timeout=60)
    connection.request(method, path, body, {"Content-Type": "text/plain"} if body else {})
    reply = connection.getresponse()
    answer = {"status": reply.status, "type": reply.headers.get_content_type()}
    if answer["type"] == "application/json":
        answer["body"] = read_json(reply.read())
    connection.close()
    return answer
