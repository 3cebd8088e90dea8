# Hunts for an hour on four machines, and fails if there is a defect that astgen-baseline.toml
# does not have. Other jobs compare rust-analyzer's latest build with its last release, and test
# the toolchain's fixers and Eclipse. See docs/nightly.md.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  BUDGET: 1h
  TOOLCHAIN: "1.95"

jobs:
  build:
    runs-on: ubuntu-latest
    outputs:
      seed: ${{ steps.seed.outputs.seed }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$TOOLCHAIN" --profile minimal
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: release-${{ runner.os }}-${{ env.TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      - run: cargo "+$TOOLCHAIN" build --locked --release --bin astgen
      - uses: actions/upload-artifact@v4
        with:
          name: astgen
          path: target/release/astgen
      # Taken once, so that shards that start on either side of midnight still agree.
      - id: seed
        run: echo "seed=$(date -u +%Y%m%d)" >> "$GITHUB_OUTPUT"

  hunt:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: astgen
      - run: rustup toolchain install "$TOOLCHAIN" --profile minimal --component rust-src
      # Status 1 means defects, which the merge weighs against the baseline.
      - env:
          RUSTUP_TOOLCHAIN: ${{ env.TOOLCHAIN }}
          SEED: ${{ needs.build.outputs.seed }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x astgen
          ./astgen run --all --budget "$BUDGET" --seed "$SEED" --shard "$SHARD" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: astgen.out/journal.jsonl

  merge:
    needs: [build, hunt]
    # If a shard failed, the merge names it.
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
      - run: rustup toolchain install "$TOOLCHAIN" --profile minimal --component rust-src
      - env:
          RUSTUP_TOOLCHAIN: ${{ env.TOOLCHAIN }}
        run: |
          chmod +x artifacts/astgen/astgen
          baseline=()
          if [ -f astgen-baseline.toml ]; then baseline=(--baseline astgen-baseline.toml); fi
          artifacts/astgen/astgen merge artifacts/shard-* "${baseline[@]}"
      - if: ${{ !cancelled() && hashFiles('astgen.out/summary.md') != '' }}
        run: cat astgen.out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: astgen.out

  # Fails if upstream's latest build has a defect that its last release does not have.
  upstream:
    needs: build
    runs-on: ubuntu-latest
    env:
      RELEASES: https://github.com/rust-lang/rust-analyzer/releases
      ASSET: rust-analyzer-x86_64-unknown-linux-gnu.gz
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: astgen
      # Upstream supports the std of the current stable release.
      - run: rustup toolchain install stable --profile minimal --component rust-src
      - run: |
          curl -fsSL "$RELEASES/latest/download/$ASSET" | gunzip > release
          curl -fsSL "$RELEASES/download/nightly/$ASSET" | gunzip > latest
          chmod +x astgen release latest
        shell: bash
      - env:
          SEED: ${{ needs.build.outputs.seed }}
        run: ./astgen run --all --budget "$BUDGET" --seed "$SEED" --engine lsp:./release --engine lsp:./latest
      - if: ${{ !cancelled() && hashFiles('astgen.out/summary.md') != '' }}
        run: cat astgen.out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: upstream-report
          path: astgen.out

  # Each fails if its tool has a defect that astgen-baseline-REFACTORING.toml does not have.
  fixers:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        refactoring: [clippy-fix, edition-migration, format]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: astgen
          path: artifacts
      - run: rustup toolchain install "$TOOLCHAIN" --profile minimal --component rust-src,clippy,rustfmt
      - env:
          RUSTUP_TOOLCHAIN: ${{ env.TOOLCHAIN }}
          SEED: ${{ needs.build.outputs.seed }}
          REFACTORING: ${{ matrix.refactoring }}
        run: |
          chmod +x artifacts/astgen
          known="astgen-baseline-$REFACTORING.toml"
          baseline=()
          if [ -f "$known" ]; then baseline=(--baseline "$known"); fi
          artifacts/astgen run "$REFACTORING" --budget "$BUDGET" --seed "$SEED" "${baseline[@]}"
      - if: ${{ !cancelled() && hashFiles('astgen.out/summary.md') != '' }}
        run: cat astgen.out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: ${{ matrix.refactoring }}-report
          path: astgen.out

  # Fails if Eclipse has a defect that astgen-baseline-eclipse.toml does not have.
  eclipse:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: astgen
          path: artifacts
      - run: conda create --quiet --yes --override-channels --channel conda-forge --prefix "$RUNNER_TEMP/jdtls" jdtls
      - env:
          SEED: ${{ needs.build.outputs.seed }}
        run: |
          chmod +x artifacts/astgen
          baseline=()
          if [ -f astgen-baseline-eclipse.toml ]; then baseline=(--baseline astgen-baseline-eclipse.toml); fi
          JDTLS_HOME="$RUNNER_TEMP/jdtls" artifacts/astgen run --all --engine eclipse --budget "$BUDGET" --seed "$SEED" "${baseline[@]}"
      - if: ${{ !cancelled() && hashFiles('astgen.out/summary.md') != '' }}
        run: cat astgen.out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: eclipse-report
          path: astgen.out
