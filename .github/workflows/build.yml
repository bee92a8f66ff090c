# Builds and tests on the three systems, and makes the packages. A version tag, such as v1.2.3,
# attaches them to a release.
name: Build

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: sudo tools/test.sh

  newest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run newest

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: >-
          brew install libomp ninja pkgconf zstd xxhash highway cli11 fmt nlohmann-json boost
          utf8proc catch2 numpy
      - run: tools/test.sh

  # The Catch2 tests use POSIX calls, so Windows gets the tests of the packaged program.
  windows:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p cmake:p ninja:p
      - shell: msys2 {0}
        run: |
          cmake -G Ninja -B build -DCMAKE_UNITY_BUILD=ON -DMERELS_DEPENDENCIES=pinned
          cmake --build build
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - shell: bash
        run: |
          python -m pip install pytest
          MERELS_COMMAND="'$GITHUB_WORKSPACE/build/merels.exe'" \
            python -m pytest tests/tools/packages/program_test.py

  packages:
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    strategy:
      fail-fast: false
      matrix:
        stage: [linux, windows, wheel, wasm]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run ${{ matrix.stage }}
      - uses: actions/upload-artifact@v4
        with:
          name: merels-${{ matrix.stage }}
          path: build/dist/merels-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos, windows, packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names the version that was built
        run: grep -F "project(Merels VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: actions/download-artifact@v4
        with:
          pattern: merels-*
          merge-multiple: true
          path: dist
      - run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" dist/merels-* --clobber
