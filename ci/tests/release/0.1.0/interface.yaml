# What the commands of 0.1.0 list in their --help and with `list --json --all-builds`.
commands:
  list: [-h, --help, --json, --all-builds, --suite]
  run: [-h, --help, --profiler, --launch, --attach, --system, --ready, --export, --lacks, --mode,
    --hz, --out, --jobs, --repeat, --seed, --baseline, --update-baseline, --shard, --suite,
    --all-builds, --strict, --check, --verbose, --dry-run, --no-timeout, --timeout-factor, --bisect]
  verify: [-h, --help, --truth, --counters, --hz, --profiler, --format, --check, --suite, --strict,
    --json]
  show: [-h, --help, --format]
  report: [-h, --help, -o, --out]
  doctor: [-h, --help, --profiler]
record_flags: [-h, --help, -p, --pid, --cgroup, -F, --hz, -o, --output, --counters, --status,
  --backend, --no-error-frames, --all-lines, --check, --version]
workload_flags: [--cpu-ms, --warmup-ms, --hz, --seed, --truth, --wait, --scratch, --gate-out,
  --gate-in, --progress, --help]
list_keys: [id, title, path, expectation, cause, built, sources, modes, needs, checks]
adapters: [bpftrace, gperftools, perf-dwarf, perf-fp, reference, reference-perf-event, samply,
  sigprof-blocklist, sigprof-guarded, sigprof-naive]
formats: [gperftools, otlp, otlp-1.8, otlp-1.9, otlp-1.10, otlp-1.11, pprof, firefox, bpftrace,
  perf-script, folded]
cases:
  basics/one-thread:
    checks: [chain-sampled, chain-whole]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, glibc-static,
      glibc-static-pie, gold, i386, i386-no-fp, lld, musl-dynamic, musl-static, no-pie]
  counters/blame-one-process:
    checks: [healthy-sampled, failing-sampled, failing-blamed, healthy-not-blamed, healthy-counted-whole]
  counters/elf-cache:
    checks: [children-sampled, parsed-once, reuse-counted]
  counters/error-frames:
    checks: [leaf-kept, cut-marked, ordinary-stacks-whole, whole-not-marked]
  counters/exiting:
    checks: [ordinary-stacks-whole, reason-counted]
  counters/in-exec:
    checks: [ordinary-stacks-whole, reason-counted]
  counters/no-mapping:
    checks: [leaf-kept, reason-counted]
  counters/no-unwind-info:
    checks: [leaf-kept, reason-counted, ordinary-stacks-whole]
  counters/pc-not-covered:
    checks: [leaf-kept, reason-counted]
  counters/stack-unreadable:
    checks: [leaf-kept, reason-counted]
  counters/truncated:
    checks: [leaf-kept, reason-counted]
  counters/unsupported-rule:
    checks: [leaf-kept, reason-counted, ordinary-stacks-whole]
  counters/zero-register:
    checks: [leaf-kept, reason-counted]
  harm/backtrace-in-app:
    checks: [ordinary-work-sampled, own-unwinding-sampled]
  harm/close-all-fds:
    checks: [ordinary-work-sampled, own-files-untouched]
  harm/dl-iterate-phdr:
    checks: [ordinary-work-sampled, loop-sampled-with-callers]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, glibc-static,
      glibc-static-pie, gold, i386, i386-no-fp, lld, no-pie]
  harm/dl-iterate-phdr-callback:
    checks: [ordinary-work-sampled, callback-sampled]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, glibc-static,
      glibc-static-pie, gold, i386, i386-no-fp, lld, musl-dynamic, musl-static, no-pie]
  harm/eintr:
    checks: [ordinary-work-sampled, read-not-interrupted, poll-not-interrupted, nanosleep-not-interrupted]
  harm/errno-clobber:
    checks: [work-sampled, errno-unchanged]
  harm/exec-sigprof:
    checks: [ordinary-work-sampled]
  harm/fork-livelock:
    checks: [ordinary-work-sampled]
  harm/fork-lock-held:
    checks: [ordinary-work-sampled]
  harm/garbage-rbp:
    checks: [ordinary-work-sampled, garbage-samples-kept]
  harm/malloc-deadlock:
    checks: [ordinary-work-sampled]
  harm/own-sigprof:
    checks: [ordinary-work-sampled, own-ticks-arrive, no-foreign-ticks, sampled-under-own-timer]
  harm/small-stack:
    checks: [ordinary-work-sampled, thread-stack-not-overrun, alternate-stack-not-overrun]
  lifecycle/attach-after-main-exit:
    checks: [sampled-after-main-exit, late-library-seen, late-library-unwound, late-mappings-known]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, gold, lld,
      no-pie]
  lifecycle/exec-from-thread:
    checks: [new-image-sampled, pid-kept]
  lifecycle/exec-new-image:
    checks: [first-image-named, second-image-named]
  lifecycle/fork-no-exec:
    checks: [parent-sampled, parent-sampled-after-fork, child-sampled, child-has-own-pid]
  lifecycle/main-thread-exit:
    checks: [sampled-after-main-exit, late-library-seen, late-library-unwound, late-mappings-known]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, gold, lld,
      no-pie]
  lifecycle/many-threads:
    checks: [first-thread-sampled, last-thread-sampled]
  lifecycle/non-dumpable:
    checks: [non-dumpable-process-named]
  lifecycle/pid-namespace:
    checks: [contained-process-named, pid-valid-outside]
  lifecycle/pid-reuse:
    checks: [second-owner-named, second-owner-has-own-name, first-owner-named]
  lifecycle/short-lived-process:
    checks: [long-process-sampled, brief-processes-named]
  lifecycle/thread-rename:
    checks: [sampled-before-rename, sampled-after-rename, old-name-shown, new-name-shown]
  lifecycle/threads-after-attach:
    checks: [first-generation-sampled, second-generation-sampled, third-generation-sampled]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, glibc-static,
      glibc-static-pie, gold, i386, i386-no-fp, lld, musl-dynamic, musl-static, no-pie]
  lifecycle/threads-before-attach:
    checks: [leader-thread-sampled, first-thread-sampled, second-thread-sampled, third-thread-sampled]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, glibc-static,
      glibc-static-pie, gold, i386, i386-no-fp, lld, musl-dynamic, musl-static, no-pie]
  lifecycle/threads-exit-early:
    checks: [exited-threads-sampled, sampled-after-thread-exit]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, glibc-static,
      glibc-static-pie, gold, i386, i386-no-fp, lld, musl-dynamic, musl-static, no-pie]
  lifecycle/vfork-parent:
    checks: [ordinary-work-sampled, vfork-keeps-callers]
  mappings/chroot:
    checks: [shut-in-program-sampled, shut-in-program-named]
  mappings/deleted-binary:
    checks: [deleted-program-sampled, deleted-program-named, deleted-program-unwound]
  mappings/dlclose-reuse:
    checks: [both-libraries-sampled, first-not-named-as-second, second-not-named-as-first, first-library-named,
      second-library-named]
  mappings/dlopen-late:
    checks: [sampled-before-dlopen, late-library-named, late-library-unwound]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp, gold, i386,
      i386-no-fp, lld, musl-dynamic, no-pie]
  mappings/hugepage-text:
    checks: [moved-code-sampled, moved-code-named, moved-code-unwound]
  mappings/lld-layout:
    checks: [leaf-named, stack-whole]
  mappings/many-mappings:
    checks: [both-libraries-sampled, first-library-unwound, last-library-unwound]
  mappings/memfd-dlopen:
    checks: [memfd-library-sampled, memfd-library-named, memfd-library-unwound]
  mappings/mount-namespace:
    checks: [contained-program-sampled, not-named-from-outside, named-from-inside]
  mappings/path-with-spaces:
    checks: [spaced-library-named, spaced-library-unwound]
  mappings/pie-and-fixed:
    checks: [pie-named, second-pie-named, fixed-named]
  mappings/replaced-library:
    checks: [both-libraries-sampled, old-not-named-as-new, new-not-named-as-old, old-library-named,
      new-library-named]
  mappings/split-text:
    checks: [all-three-named, before-unwound, writable-page-unwound, after-unwound]
  mappings/static-binary:
    checks: [leaf-named, stack-whole]
    builds: [glibc-static-pie, musl-static]
  statistics/blocked-signals:
    checks: [open-thread-not-overcharged, blocked-thread-sampled]
  statistics/cpu-time-total:
    checks: [total-time-accounted]
  statistics/kernel-frames:
    checks: [read-under-its-caller, getrandom-under-its-caller, kernel-stacks-not-swapped]
  statistics/lockstep:
    checks: [all-time-sampled, short-beat-gets-its-share]
  statistics/many-stacks:
    checks: [early-paths-sampled, late-paths-sampled, paths-have-all-frames, paths-are-real]
  statistics/short-threads:
    checks: [long-thread-sampled, brief-threads-sampled]
  statistics/sleeping-threads:
    checks: [working-thread-sampled, sleepers-not-sampled]
  statistics/thread-bias:
    checks: [thread-a-gets-its-time, thread-b-gets-its-time, thread-c-gets-its-time, thread-d-gets-its-time]
  statistics/time-in-libc:
    checks: [memcpy-time-shown, mutex-time-shown, memcpy-under-its-caller]
  symbols/alias-sizeless:
    checks: [aliased-function-named, public-name-preferred, sizeless-function-sampled, neighbour-not-blamed,
      sizeless-function-named]
  symbols/build-id-clash:
    checks: [own-names-without-id, own-names-with-same-id]
  symbols/compressed-debug:
    checks: [both-libraries-sampled, named-from-zlib, named-from-zstd]
  symbols/debuglink:
    checks: [stripped-program-sampled, named-from-debug-file]
  symbols/hot-cold-split:
    checks: [cold-half-named, cold-half-unwound]
  symbols/ifunc:
    checks: [chosen-variant-named, resolver-not-blamed]
    builds: [glibc-static, gold, lld, no-pie]
  symbols/inline-frames:
    checks: [containing-function-shown, inlined-calls-in-order]
    builds: [clang, clang-O0, clang-lto, clang-no-fp, gcc-O0, gcc-lto, gcc-no-fp]
  symbols/jit-perf-map:
    checks: [generated-code-sampled, first-entry-named, appended-entry-named]
  symbols/mangled-names:
    checks: [each-function-named, cpp-demangled, suffixed-copy-demangled, rust-demangled]
  symbols/minidebuginfo:
    checks: [stripped-program-sampled, named-from-minidebuginfo]
  symbols/stripped-nearest:
    checks: [stripped-library-sampled, idle-function-not-blamed, nameless-frame-kept]
  unwinding/asm-no-cfi:
    checks: [leaf-sampled, no-caller-invented]
  unwinding/cfa-expression:
    checks: [leaf-sampled, stack-whole]
  unwinding/coroutine-stack:
    checks: [coroutines-sampled, coroutines-not-mixed]
  unwinding/debug-frame-only:
    checks: [leaf-sampled, stack-whole]
    builds: [clang, i386, no-pie]
  unwinding/deep-recursion:
    checks: [leaf-end-kept-at-50, whole-at-50, leaf-end-kept-at-200, whole-at-200, leaf-end-kept-at-2000,
      whole-at-2000, whole-or-marked]
    builds: [gcc-no-fp, i386]
  unwinding/huge-frame:
    checks: [leaf-kept-below-40-kib, callers-beyond-40-kib, leaf-kept-below-1-mib, callers-beyond-1-mib,
      whole-or-marked]
    builds: [gcc-no-fp]
  unwinding/no-eh-frame-hdr:
    checks: [library-named, library-unwound]
  unwinding/no-frame-pointers:
    checks: [leaf-sampled, stack-whole]
    builds: [clang, clang-O0, clang-lto, gcc-O0, gcc-lto, glibc-static, glibc-static-pie, gold,
      i386, lld, musl-dynamic, musl-static, no-pie]
  unwinding/noreturn-last-call:
    checks: [leaf-sampled, caller-named, caller-unwound]
    builds: [clang, gcc-no-fp]
  unwinding/openssl-sha512:
    checks: [library-sampled, callers-survive]
  unwinding/plt-stub:
    checks: [stub-sampled, stub-keeps-caller, stub-named]
    builds: [gold, i386, lld]
  unwinding/prologue-epilogue:
    checks: [calls-sampled, direct-caller-kept, stack-whole]
    builds: [clang, i386]
  unwinding/realigned-stack:
    checks: [leaf-sampled, stack-whole]
    builds: [clang, gcc-no-fp, i386]
  unwinding/remember-state:
    checks: [leaf-sampled, stack-whole]
  unwinding/sigaltstack:
    checks: [handler-sampled, interrupted-code-follows]
    builds: [gcc-no-fp, i386]
  unwinding/signal-at-entry:
    checks: [handler-sampled, neighbour-not-named, interrupted-code-follows]
  unwinding/signal-handler:
    checks: [handler-sampled, interrupted-code-follows]
    builds: [gcc-no-fp, glibc-static, i386]
  unwinding/tail-calls:
    checks: [leaf-sampled, true-caller-follows]
    builds: [clang, gcc-no-fp]
  unwinding/vdso:
    checks: [callers-survive, vdso-sampled, leaf-in-vdso]
    builds: [glibc-static]
