name: CI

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
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      # Ubuntu keeps Chromium from making its sandbox.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  platforms:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/check-platforms

  windows:
    runs-on: windows-2025
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: cargo install --locked --path .
      - run: python -m pip install pytest
      - run: 'subst R: $env:RUNNER_TEMP'
      - run: python -m pytest tests/windows --basetemp R:\tests

  throughput:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: sudo apt-get update && sudo apt-get install --yes valgrind
      # A pull request is compared with its merge base, and a push with what it replaced.
      - run: scripts/bench-gate ${BEFORE:+"$BEFORE"}
        env:
          BEFORE: ${{ github.event_name == 'push' && !github.event.created && !github.event.forced && github.event.before || '' }}
