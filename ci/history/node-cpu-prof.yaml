conda: nodejs
variables: {FT_NODE: "{release}/bin/node"}
fixes:
  - fix: https://github.com/nodejs/node/pull/52827
    bug: a worker with its own environment is not profiled
    unfixed: 20.17.0
    fixed: 20.18.0
    cases: node/worker-options
  - fix: https://github.com/nodejs/node/pull/51783
    bug: the profile is lost if the program has changed how arrays become JSON
    unfixed: 20.17.0
    fixed: 22.3.0
    cases: node/own-globals
