# Builds the command for each system when a version is tagged, tries it, and attaches it to a draft
# release. See docs/releases.md.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older system's binary also runs on newer ones.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - run: cargo build --locked --release --bin astgen
      # Status 1 means that it has found its defects.
      - run: |
          status=0
          target/release/astgen run encapsulate-field --scope small || status=$?
          [ "$status" -eq 1 ]
      - env:
          TARGET: ${{ matrix.target }}
        run: |
          name="astgen-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name"
          cp target/release/astgen README.md LICENSE-APACHE LICENSE-MIT "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: astgen-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum astgen-*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes astgen-*.tar.gz SHA256SUMS
