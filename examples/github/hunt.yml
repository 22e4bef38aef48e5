# Hunts for new bugs each night, with other seeds. Copy it to .github/workflows/.
# It expects flametest in the folder flametest/ of your repository, as a submodule or a copy.
name: hunt

on:
  schedule:
    - cron: '17 2 * * *'

permissions:
  contents: read

jobs:
  hunt:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./flametest
        with:
          profiler: reference
          hunt: 30
          shard: ${{ matrix.shard }}/2
          arguments: --seed=${{ github.run_number }}000000
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: hunt-${{ matrix.shard }}
          path: flametest-out
