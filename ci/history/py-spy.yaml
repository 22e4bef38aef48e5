peer: py-spy
pinned: 0.4.4
adapter_keys:
  # Up to 0.4.2 it often fails at its exit if the interpreter is its own child (issue 759).
  launch: ["{peers}/py-spy/py-spy", record, --native, --subprocesses, --rate, "{hz}",
           --format, speedscope, --output, "{profile}", --, sh, -c, '"$@"; exit', sh, "{command}"]
fixes:
  - fix: https://github.com/benfred/py-spy/pull/835
    bug: the version is taken from unrelated text
    unfixed: 0.4.1
    fixed: 0.4.2
    cases: python/control:embedded
  - fix: https://github.com/benfred/py-spy/pull/765
    bug: wrong addresses if libpython has several segments of code
    unfixed: 0.4.0
    fixed: 0.4.1
    cases: python/control:segments
  - fix: https://github.com/benfred/py-spy/pull/736
    bug: a panic at the end of a line table
    unfixed: 0.4.0
    fixed: 0.4.1
    cases: python/short-line-table
  - fix: https://github.com/benfred/py-spy/pull/626
    bug: wrong addresses if the code starts inside a page
    unfixed: 0.4.0
    fixed: 0.4.1
    cases: python/control:lld
  - fix: https://github.com/benfred/py-spy/pull/629
    bug: a reference to a symbol of the interpreter is taken for its definition
    unfixed: 0.4.0
    fixed: 0.4.1
  - fix: https://github.com/benfred/py-spy/pull/771
    bug: a sample is lost when any thread exits
    unfixed: 0.4.0
    fixed: 0.4.1
    cases: python/thread-churn python/brief-threads
  - fix: https://github.com/benfred/py-spy/pull/751
    bug: native frames cannot be merged from 3.12 on
    unfixed: 0.4.0
    fixed: 0.4.1
    cases: python/control:3.12 python/control:3.13
  - fix: https://github.com/benfred/py-spy/pull/747
    bug: the version of an embedded 3.12 is guessed wrongly
    unfixed: 0.4.0
    fixed: 0.4.1
    cases: python/control:embedded-3.12
