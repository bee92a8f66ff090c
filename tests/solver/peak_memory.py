"""Solves a game, and fails if the process ever holds more memory than its limit."""

import argparse
import json
import resource
import subprocess
import sys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("limit", choices=["default", "least"], help="as `merels plan` gives it")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="those of `merels solve`")
    arguments = parser.parse_args()
    program, options = arguments.program, arguments.options

    plan = json.loads(subprocess.check_output([program, "plan", "--json", *options]))
    limit = plan["memory_limit"]
    if arguments.limit == "least":
        limit = plan["memory_needed"]
        options += ["--memory", str(limit)]
    subprocess.run([program, "solve", *options], check=True)

    unit = 1 if sys.platform == "darwin" else 1024
    peak = unit * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"The solve held at most {peak:,} bytes, and its limit was {limit:,}.")
    return 0 if peak <= limit else 1


if __name__ == "__main__":
    sys.exit(main())
