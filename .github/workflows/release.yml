# Builds and tests a wheel and a binary on each platform. Only a tag such as v1.1.0 publishes them.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  pull_request:
    paths: [.github/workflows/release.yml, Cargo.toml, pyproject.toml, python/Cargo.toml]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: dtolnay/rust-toolchain@stable

      - name: Build the binary, and hold it to the dice and the reference results
        run: |
          cargo test --locked --lib -- dice:: lanes:: engine::
          scripts/reference-results --check rps rpsls competition
          cargo run --release --locked -- check examples/bots/kaggle_counter.py
      - name: Pack the binary
        env:
          NAME: roshambo-${{ matrix.target }}
          PROGRAM: roshambo${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          mkdir binaries "$NAME"
          cp "target/release/$PROGRAM" LICENSE README.md "$NAME"
          tar -czf "binaries/$NAME.tar.gz" "$NAME"

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --out dist --target-dir wheel-target
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl distributed gymnasium ipykernel nbclient pytest
          roshambo check examples/bots/kaggle_counter.py
          python -m pytest

      - uses: actions/upload-artifact@v4
        with:
          name: python-${{ matrix.target }}
          path: dist
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.target }}
          path: binaries

  source:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/check-install sdist
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: python-source
          path: dist

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      # For PyPI's trusted publishing.
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: python-*, path: dist, merge-multiple: true }
      - uses: actions/download-artifact@v4
        with: { pattern: binary-*, path: binaries, merge-multiple: true }
      - name: The tag must name the version that was built
        run: test -f "dist/roshambo-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: pypa/gh-action-pypi-publish@release/v1
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*.whl binaries/*
        env:
          GH_TOKEN: ${{ github.token }}
