# A sharded regression. Copy it to .github/workflows/.
name: regression
on: [push]

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/hearth
          key: tools-${{ hashFiles('environment.yml') }}
      - run: make
      - uses: actions/upload-artifact@v4
        with: {name: hearth, path: build/hearth}

  shard:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        config: [tiny, small]
        network: [hostile, rtl]
        shard: [1, 2]
    env:
      CONFIG: ${{ matrix.config }}
      NETWORK: ${{ matrix.network }}
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: hearth}
      - run: |
          chmod +x hearth
          ./hearth random --config "$CONFIG" --network "$NETWORK" --profile all-ops \
            --ops 10000000 --seed "$GITHUB_RUN_NUMBER" --jobs "$(nproc)" \
            --shard "$SHARD/2" --json > "shard-$CONFIG-$NETWORK-$SHARD.json"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.config }}-${{ matrix.network }}-${{ matrix.shard }}
          path: |
            shard-*.json
            hearth-failures/

  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true}
      - run: |
          chmod +x hearth
          status=0
          for run in {tiny,small}-{hostile,rtl}; do
            ./hearth merge "shard-$run"-*.json --junit "report-$run.xml" || status=1
          done
          exit "$status"
      - if: always()
        uses: actions/upload-artifact@v4
        with: {name: reports, path: report-*.xml}
