title: A script's name and text are sums and slices of strings
cause: >-
  Only flat strings were read. V8 also has trees of parts, slices and forwarders, and profilers
  follow each to its letters.
checks:
  - name: both-scripts-named
    phase: strings
    stack: [useBothScripts, ..., relayCall, ..., "belowS*"]
  - name: sum-read
    needs: [jit-metadata]
    of: [belowSum]
    stack: [relayCall@line=relay]
  - name: slice-read
    needs: [jit-metadata]
    of: [belowSlice]
    stack: [relayCall@line=relay]
