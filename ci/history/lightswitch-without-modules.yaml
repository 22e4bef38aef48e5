peer: lightswitch
pinned: 0.7.0
fixes:
  - fix: https://github.com/javierhonduco/lightswitch/pull/531
    bug: a PIE in Go is not unwound
    unfixed: 0.5.0
    fixed: 0.7.0
    cases: go/control:pie
  - fix: https://github.com/javierhonduco/lightswitch/pull/528
    bug: a file with no section headers is not unwound
    unfixed: 0.5.0
    fixed: 0.7.0
    cases: shipped/no-section-headers
  - fix: https://github.com/javierhonduco/lightswitch/pull/527
    bug: a CFA offset of 32 to 64 KiB is read as negative
    unfixed: 0.5.0
    fixed: 0.7.0
    cases: unwinding/huge-frame:gcc-no-fp
