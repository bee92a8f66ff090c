#!/usr/bin/env bash
# Builds a package, and uses it outside the checkout.
# Usage: tests/tools/packages/check.sh linux|windows|wheel|pip
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/common.sh
source "$here/../../../tools/common.sh"

install_packages python3-pytest unzip binutils git
if [[ -z ${MERELS_REFERENCE-} ]]; then
  configure ""
  build merels
  export MERELS_REFERENCE=$build_dir/merels
fi
export MERELS_DIST=$build_dir/dist LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# test_program COMMAND [FURTHER TESTS]
test_program() {
  MERELS_COMMAND=$1 timeout 900 /usr/bin/python3 -B -m pytest -q -p no:cacheprovider \
    "$here/program_test.py" "${@:2}"
}

# The solver's library and its libgomp may also need the package's others, at paths from their own.
require_only_libc() {
  local file allowed strays
  for file; do
    allowed='lib(c|m|dl|rt|pthread)\.so|ld-'
    [[ $file != *_solve* && $file != *gomp* ]] ||
      allowed+='|\[lib(merels|gomp)|\[(:?[$]ORIGIN[/.a-z]*)+]'
    strays=$(readelf -d "$file" | grep -E 'NEEDED|PATH' | grep -Ev "$allowed" || true)
    [[ -z $strays ]] || fail "$file needs more than the C library:" "$strays"
  done
}

# The compiler's own C library is that of AlmaLinux 8, which is as old as the package supports.
check_linux() {
  local old=$build_dir/portable/x86_64-conda-linux-gnu/sysroot/lib64
  tar -xf "$("$source_dir/tools/package.sh" linux)" --strip-components 1
  require_only_libc bin/merels lib/{libmerels{,_solve}.so,merels.libs/libgomp.so.1}
  test_program "$scratch/bin/merels"
  "$old/ld-linux-x86-64.so.2" --library-path "$old" bin/merels solve --stones 3 --db three
  "$old/ld-linux-x86-64.so.2" --library-path "$old" bin/merels verify --full --db three
  cc -Iinclude "$source_dir/docs/examples/example.c" lib/libmerels.a -lstdc++ -lm -o example
  ./example three "g7 b4 g4 d3" | grep "win, by g1x"
  cc -Iinclude "$source_dir/docs/examples/solve.c" -Llib -lmerels_solve -lmerels -o solve
  LD_LIBRARY_PATH=lib ./solve "standard --stones 3" solved | grep 100%
  "$old/ld-linux-x86-64.so.2" --library-path "$old" --list lib/libmerels_solve.so |
    grep merels.libs/libgomp
}

check_windows() {
  # Without its preloader, Wine now and then finds an address that it needs taken, and cannot start.
  install_packages wine wine64 wine64-preloader
  unzip -q "$("$source_dir/tools/package.sh" windows)"
  mv merels-* "Mérels 九"
  # Without its browser helper, Wine opens no window on the desktop of whoever runs the tests.
  export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winebrowser.exe="
  mkdir "$WINEPREFIX"
  # Wine's services start here and stay, or they would hold on to the pipes of the first test.
  trap 'wineserver --kill && wineserver --wait; rm -rf "$scratch"' EXIT
  wineserver --persistent
  wineboot --init </dev/null >wineboot.log 2>&1
  test_program "wine '$scratch/Mérels 九/merels.exe'" "$here/windows_test.py"
}

# test_installed NAME PIP ARGUMENT...
# The environment borrows NumPy and the build tools, so that nothing is fetched from PyPI.
test_installed() {
  local tools=$build_dir/python-tools venv=$scratch/$1
  conda_environment "$tools" python=3.12 pip scikit-build-core numpy
  "$tools/bin/python" -m venv --system-site-packages "$venv"
  "$venv/bin/pip" install --no-index --no-build-isolation "${@:2}"
  test_program "$venv/bin/merels"
  "$venv/bin/merels" solve --stones 3 --db "$venv/three"
  "$venv/bin/python" -c 'import merels, sys
assert merels.Database(sys.argv[1]).probe("start").outcome == merels.Outcome.WIN
solved = merels.solve("standard --stones 3", "end", sys.argv[2], threads=2)
assert solved.probe("start").dtw == 23' "$venv/three" "$venv/solved"
  MERELS_DB=$venv/three "$venv/bin/merels-engine" <<<gbgp | grep gbgpok
}

check_wheel() {
  test_installed wheel "$("$source_dir/tools/package.sh" wheel)"
  require_only_libc wheel/bin/merels wheel/lib/*/site-packages/merels/{libmerels*,merels.libs/*}
  ldd wheel/lib/*/site-packages/merels/libmerels_solve | grep merels.libs/libgomp
}

# The git URL sees the last commit. Hiding the system's libraries from it shows that the missing
# ones are built from their sources.
check_pip() {
  test_installed folder "$source_dir"
  test_installed url "git+file://$source_dir" -Ccmake.define.MERELS_ARCHIVES="$archives" \
    -Ccmake.define.CMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,hwy,fmt,CLI11}=ON
  refused_with "brew install libomp" folder/bin/pip install --no-index --no-build-isolation \
    "$source_dir" -Ccmake.define.CMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON
  refused_with "under WSL" env -C "$source_dir" "$scratch/folder/bin/python" -c 'import sys
from scikit_build_core.build import build_wheel, wheel
sys.platform = "win32"
build_wheel(sys.argv[1])' "$scratch"
}

[[ ${1-} =~ ^(linux|windows|wheel|pip)$ ]] || fail "Usage: $0 linux|windows|wheel|pip"
"check_$1"
