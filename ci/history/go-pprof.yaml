conda: go-nocgo
variables: {FT_GO: "{release}/bin/go"}
fixes:
  - fix: https://github.com/golang/go/issues/72870
    bug: Go code counts as external after a nested callback
    unfixed: 1.24.1
    fixed: 1.24.3
    cases: go/nested-callback
  - fix: https://github.com/golang/go/issues/64641
    bug: an inlined instance of a generic function gets a location of its own
    unfixed: 1.21.7
    fixed: 1.22.3
    cases: go/generic-inlined
  - fix: https://github.com/golang/go/issues/64528
    bug: all instances of a generic function get the first one's name
    unfixed: 1.21.5
    fixed: 1.21.7
    cases: go/generic-instances
  - fix: https://github.com/golang/go/issues/50996
    bug: inlined calls become separate locations
    unfixed: 1.18.5
    fixed: 1.19.9
    cases: go/inlined-calls
  - fix: https://github.com/golang/go/issues/27540
    bug: a crash when ThreadSanitizer delivers a profiling signal late
    unfixed: 1.18.5
    fixed: 1.19.9
