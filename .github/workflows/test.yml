name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        parts: [lint rust reader python web, large, oldest]
    env:
      # Ubuntu's own Chromium is a snap.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Pinned, because a newer clippy brings new warnings and tools/test denies them.
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: tools/test ${{ matrix.parts }}

  # The kernels, and the digests of what they build.
  systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo check --locked --workspace --all-targets
      - run: cargo test --locked --package puzzlebase --lib
      - run: cargo test --locked --package puzzlebase --test library -- golden:: cube:: patterns:: klotski::

  wheels:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - shell: bash
        run: |
          pip install dist/*.whl
          python -c "import puzzlebase; assert puzzlebase.build('cube-cross').query('R U F') == 2"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: dist
