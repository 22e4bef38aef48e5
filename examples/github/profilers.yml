# Profilers by kernels by shards, merged into one matrix. Copy it to .github/workflows/.
# It expects flametest in the folder flametest/ of your repository, as a submodule or a copy.
name: profilers

on: [push, pull_request]

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        profiler: [reference, sigprof-guarded]
        kernel: [host, linux-image-virtual, linux-image-virtual-hwe-24.04]
        shard: [1, 2]
        include:
          - profiler: sigprof-guarded
            baseline: sigprof-guarded
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./flametest
        with:
          profiler: ${{ matrix.profiler }}
          baseline: ${{ matrix.baseline }}
          kernel: ${{ matrix.kernel }}
          shard: ${{ matrix.shard }}/2
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: run-${{ matrix.profiler }}-${{ matrix.kernel }}-${{ matrix.shard }}
          path: |
            flametest-out/results.json
            flametest-out/junit.xml

  report:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/download-artifact@v4
        with:
          pattern: run-*
          path: runs
      # Writes the job summary, and fails if a shard is missing.
      - uses: ./flametest
        with:
          merge: runs
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: flametest-out/report.html
