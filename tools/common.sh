# shellcheck shell=bash
# What the scripts in this folder share: finding or installing what the build needs, and building.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${MERELS_BUILD:-$source_dir/build}
# shellcheck disable=SC2034  # for the scripts that build from pinned sources
archives=${MERELS_ARCHIVES:-$build_dir/archives}
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# Debian's names for what the program needs.
program_packages=(g++ cmake ninja-build pkg-config libzstd-dev libxxhash-dev libhwy-dev
  libcli11-dev libfmt-dev nlohmann-json3-dev libutf8proc-dev libboost-dev)

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Prints the script's own $usage, and ends it.
bad_usage() {
  echo "${usage:?}" >&2
  exit 2
}

# install_packages PACKAGE...
# As root, installs those that are missing. Anyone else is told what to install.
install_packages() {
  local package missing=()
  command -v dpkg-query >/dev/null ||
    fail "Install your system's equivalents of these Debian packages (see docs/install.md):" "  $*"
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || fail "Some packages are missing. Install them with:" \
    "  sudo apt-get update && sudo apt-get install ${missing[*]}" \
    "or see docs/install.md for a way that needs no root."
  echo "Installing ${missing[*]}" >&2
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# conda_environment FOLDER PACKAGE...
# Installs programs from conda-forge into FOLDER, unless that has been done.
conda_environment() {
  [[ $(cat "$1/complete" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null || fail "Install micromamba, which fetches: ${*:2}"
  micromamba create -q -y -p "$1" -c conda-forge --override-channels "${@:2}" >&2
  echo "${*:2}" >"$1/complete"
}

run_cmake() {
  local generator=${CMAKE_GENERATOR:-Unix Makefiles}
  if command -v ninja >/dev/null; then generator=${CMAKE_GENERATOR:-Ninja}; fi
  # Unlike -G, the variable leaves a folder that is already configured as it is.
  CMAKE_GENERATOR=$generator cmake -S "$source_dir" -B "$build_dir" \
    -DCMAKE_UNITY_BUILD=ON -DMERELS_PRECOMPILE=ON "$@"
}

# configure "PACKAGE..." [CMAKE OPTION]...
# CMake has the first word, since conda or Homebrew may have supplied everything.
configure() {
  local extra_packages=$1 log
  shift
  if log=$(run_cmake "$@" 2>&1); then return; fi
  if ((EUID != 0)) || ! command -v dpkg-query >/dev/null; then printf '%s\n\n' "$log" >&2; fi
  # shellcheck disable=SC2086  # a list of names
  install_packages "${program_packages[@]}" $extra_packages
  run_cmake "$@" >&2
}

# build TARGET...
build() {
  cmake --build "$build_dir" --parallel "$cores" --target "$@" >&2
}

# Compiles the C++ checker of certificates, which needs nothing else, as $build_dir/check.
build_checker() {
  "${CXX:-g++}" -std=c++20 -O2 -pthread "$source_dir/tools/proof/check.cpp" -o "$build_dir/check"
}

# Prints the name of a Python that has NumPy. Debian's package serves only Debian's Python.
python_with_numpy() {
  if python3 -c 'import numpy' 2>/dev/null; then
    echo python3
  else
    install_packages python3-numpy && echo /usr/bin/python3
  fi
}

# refused_with TEXT COMMAND...
refused_with() {
  local output
  if output=$("${@:2}" 2>&1); then fail "$output" "This should have failed: ${*:2}"; fi
  [[ $output == *"$1"* ]] || fail "$output" "This should have said '$1': ${*:2}"
}

# run_tests COMMAND...
# Catch2 2 reports success when no test matches, so look at what it says.
run_tests() {
  local output
  output=$("$@") || fail "$output"
  [[ $output == *"All tests passed"* ]] || fail "$output"
  echo "$output"
}
