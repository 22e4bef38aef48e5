peer: pprof-rs
pinned: 0.15.0
fixes:
  - fix: https://github.com/tikv/pprof-rs/pull/282
    bug: the first sample allocates
    adapter: pprof-rs-framehop
    unfixed: 0.15.0
    cases: harm/first-sample-in-malloc
    checks: first-sample-allocates-nothing
  - fix: https://github.com/tikv/pprof-rs/pull/276
    bug: the program's SIGPROF handler is not put back, and its alternate stack not used
    unfixed: 0.15.0
    cases: harm/late-exit-handler harm/small-stack
    checks: own-handler-put-back roomy-alternate-stack-used
  - fix: https://github.com/tikv/pprof-rs/pull/167
    bug: system calls are not restarted
    unfixed: 0.10.1
    fixed: 0.11.0
    cases: harm/eintr
  - fix: https://github.com/tikv/pprof-rs/pull/128
    bug: its handler changes errno
    unfixed: 0.9.0+frame-pointer  # only this unwinder makes a call that fails
    fixed: 0.9.1+frame-pointer
    cases: harm/errno-clobber
