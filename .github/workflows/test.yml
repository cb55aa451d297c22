name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      CARGO_INCREMENTAL: "0"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # Pinned, because a newer clippy brings new warnings and tools/test denies them.
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: tools/test
