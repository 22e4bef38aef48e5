# Command lines, typed in this folder, and what they exit with.
0:
  - --version
  - --help
  - list basics lifecycle/main-thread-exit '*/threads-*' basics/one-thread:clang-lto --all-builds
  - show profile.pb.gz --format pprof
  - verify mine/whole-header profile.pb.gz --suite suite --truth truth.json --counters counters.json
    --profiler adapter.yaml --strict
  - verify suite/expected/mine/whole-header.yaml profile.folded --truth truth.json --hz 3989
    --format folded --check threads-sampled
  - report results.json -o matrix.html --out matrix.md
  - doctor --profiler adapter-of-files.yaml
  - run basics --profiler adapter.yaml --mode attach --hz 997 --jobs 1 --seed 3 --shard 1/1 --verbose
    --no-timeout --check chain-whole
  - run basics --dry-run --attach 'my-profiler {pid}' --ready started --export 'cat {tmp}/raw'
    --lacks names,static --repeat 2 --timeout-factor 2 --baseline perf-fp
1:
  - verify basics/one-thread profile.folded --check chain-whole --truth other-truth.json
  - run mine/tail-call --suite suite --profiler adapter.yaml
  - run mine/tail-call --suite suite --profiler adapter.yaml --check jumper-under-main --bisect
2:
  - no-such-command
  - list no-such-area
  - show no-such-file
  - verify basics/one-thread truth.json
  - report truth.json --out matrix.md
  - run basics --profiler no-such-profiler
  - run basics --profiler adapter.yaml --baseline adapter.yaml
3:
  - run basics --launch 'false {command}'
  - doctor --profiler broken-adapter.yaml
125:
  - run basics --launch 'false {command}' --bisect
128:
  - run no-such-area --bisect
