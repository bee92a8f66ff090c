#!/usr/bin/env bash
# Uses Merels as others will, outside the checkout: from its packages, and through FetchContent.
# FetchContent sees the last commit, and not what has changed since.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/common.sh
source "$here/../../../../tools/common.sh"

install_packages git dpkg-dev file binutils man-db python3-numpy
configure ""
build merels merels_shared merels_static merels_solve
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

quietly() { "$@" >log 2>&1 || fail "$(cat log)"; }

# expect TEXT COMMAND...
expect() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]] || fail "'${*:2}' printed '$output', and not '$1'"
}

# consumer FOLDER [CMAKE OPTION]...
consumer() {
  quietly cmake -S project -B "$@"
  quietly cmake --build "$1" --parallel "$cores"
  for kind in shared static; do expect "win, by g1x" "$1/example_$kind" three "g7 b4 g4 d3"; done
}

quietly cpack --config "$build_dir/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/merels_*.deb deb
expect libzstd dpkg-deb --field packages/merels_*.deb Depends
expect "position: win" deb/usr/bin/merels solve --stones 3 --db three 2>log
expect '"value":"win"' deb/usr/bin/merels probe start --json --db three
quietly deb/usr/bin/merels pack --db three --to three.mrlz --with-distance
for command in $(deb/usr/bin/merels --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
  expect "merels $command" man --local-file deb/usr/share/man/man1/merels.1
done
MERELS_DB=three expect "bestmove g1x" deb/usr/bin/merels-engine \
  <<<$'gbgp\nposition startpos moves g7 b4 g4 d3\ngo'
echo "The .deb's program solves, probes and packs."

mkdir project moved
cp "$here"/{CMakeLists.txt,threads.cpp} "$source_dir"/docs/examples/{example,solve}.c project
tar -xf packages/merels-*.tar.gz -C moved --strip-components 1
consumer installed -DCMAKE_PREFIX_PATH="$scratch/moved"
library=$(find "$scratch/moved" -name libmerels.so)
flags=$(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs merels)
# shellcheck disable=SC2086  # a list of flags
cc -std=c99 -Wall -Wextra -pedantic -Werror project/example.c $flags -o example
LD_LIBRARY_PATH=${library%/*} expect "win, by g1x" ./example three.mrlz "g7 b4 g4 d3"
expect "soname: [libmerels.so.1]" readelf -d "$library"
strays=$(nm -D --defined-only -A "$library" "${library%.so}_solve.so" | grep -v ' merels_' || true)
[[ -z $strays ]] || fail "A library exports more than its API:" "$strays"
strays=$(readelf -d "$library" | grep NEEDED | grep -Ev 'lib(zstd|xxhash|stdc\+\+|gcc_s|m|c)\.|ld-' || true)
[[ -z $strays ]] || fail "libmerels needs more than it should:" "$strays"
flags=$(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs merels_solve)
# shellcheck disable=SC2086  # a list of flags
cc -std=c99 -Wall -Wextra -pedantic -Werror project/solve.c $flags -o solve
LD_LIBRARY_PATH=${library%/*} expect 100% ./solve "standard --stones 3" solved
expect "win, by g1x" installed/example_shared solved "g7 b4 g4 d3"
refused_with "has the rules" installed/solve lasker solved
echo "C programs build against the tarball, with CMake and with pkg-config."

for prefix in moved deb/usr; do
  PYTHONPATH=$prefix/lib/python3/dist-packages expect WIN /usr/bin/python3 -c \
    'import merels; print(merels.solve("standard --stones 3", path="anew").probe("start"))'
  rm -r anew
done
echo "The Python module finds the libraries in both packages."

# No step above needs these.
for file in include/merels{.hpp,_study.h,_study.hpp,_solve.hpp} lib/python3/dist-packages/merels/py.typed \
  share/doc/merels/{README.md,LICENSE,CITATION.cff}; do
  [[ -e moved/$file && -e deb/usr/$file ]] || fail "A package lacks $file."
done

sanitize="-O1 -g1 -fsanitize=thread"
consumer fetched -DMERELS_GIT_URL="file://$source_dir" \
  -DMERELS_GIT_TAG="$(git -C "$source_dir" rev-parse HEAD)" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{OpenMP,hwy,fmt,CLI11,nlohmann_json}=ON \
  -DCMAKE_C_FLAGS="$sanitize" -DCMAKE_CXX_FLAGS="$sanitize"
fetched/threads three three.mrlz
echo "FetchContent builds the library alone, and ThreadSanitizer finds no race in it."
