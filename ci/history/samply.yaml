conda: samply
pinned: 0.13.1
fixes:
  - fix: https://github.com/mstange/samply/commit/e7c035d8
    bug: C++ functions with no linkage name lose their scope
    unfixed: 0.13.1
    cases: shipped/no-linkage-names
    checks: first-keeps-its-class second-keeps-its-class
  - fix: https://github.com/mstange/samply/commit/f9ec59ba
    bug: the last events are dropped, which statistics/right-before-stop sees only in some runs
    unfixed: 0.13.1
  - fix: https://github.com/mstange/samply/commit/f6bb5493
    bug: PLT stubs have no names, which is only a warning
    unfixed: 0.13.1
  - fix: https://github.com/mstange/samply/commit/1803e9b3
    bug: made-up symbols hide real ones in a large program at a fixed address
    unfixed: 0.13.1
    cases: shipped/large-non-pie
    checks: leaf-sampled
