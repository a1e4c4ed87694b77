# Builds and tests all that a release holds. Only a tag such as v1.2.0 publishes it.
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

env:
  REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      NAME: roshambo-${{ matrix.target }}
      ROSHAMBO: built/release/roshambo${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked --lib -- 'dice::' 'lanes::' 'engine::'
      - run: python scripts/prepare-release "$REPOSITORY" "$GITHUB_SHA" --pages

      - name: Build the wheel, and on Linux the binary, for glibc 2.28
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --out dist --target-dir built
          before-script-linux: cargo build --release --locked --target-dir built
      - name: Build the binary
        if: runner.os != 'Linux'
        run: cargo build --release --locked --target-dir built
        env:
          # Windows does not come with Visual C++'s runtime.
          RUSTFLAGS: ${{ runner.os == 'Windows' && '-C target-feature=+crt-static' || '' }}

      - name: Test the binary
        run: |
          scripts/reference-results --check rps rpsls competition
          "$ROSHAMBO" check examples/bots/kaggle_counter.py
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl 'axelrod==4.13.*' distributed gymnasium ipykernel nbclient pettingzoo pytest
          roshambo check examples/bots/kaggle_counter.py
          python -m pytest

      - name: Pack the binary
        run: |
          mkdir "$NAME"
          cp "$ROSHAMBO" LICENSE README.md "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: files-${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: Take the notes from the changelog, whose version must be the tag's
        run: scripts/prepare-release "$REPOSITORY" "$GITHUB_SHA" --notes "$RUNNER_TEMP/notes.md" --tag "$TAG"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - run: scripts/prepare-release "$REPOSITORY" "$GITHUB_SHA" --pages
      - run: scripts/check-install crate sdist
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: notes
          path: ${{ runner.temp }}/notes.md

  playground:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: scripts/playground --out roshambo-playground
      - name: Pack the site, and the single file
        run: |
          mkdir dist
          cp roshambo-playground/roshambo.html dist
          zip -qr dist/roshambo-playground.zip roshambo-playground
      - uses: actions/upload-artifact@v7
        with:
          name: files-playground
          path: dist

  # Each place has a job of its own, so that one that fails can be run again alone.
  github:
    if: github.event_name == 'push'
    needs: [build, source, playground]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { pattern: "{files-*,source}", path: dist, merge-multiple: true }
      - uses: actions/download-artifact@v8
        with: { name: notes }
      - run: sha256sum roshambo* > SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --title "roshambo ${GITHUB_REF_NAME#v}" --notes-file notes.md dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pypi:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with: { pattern: files-*, path: files, merge-multiple: true }
      - uses: actions/download-artifact@v8
        with: { name: source, path: dist }
      - run: mv files/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  crate:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - run: scripts/prepare-release "$REPOSITORY" "$GITHUB_SHA" --pages
      - id: trust
        uses: rust-lang/crates-io-auth-action@v1
      # The job `source` has built this package.
      - run: cargo publish --locked --allow-dirty --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.trust.outputs.token }}
