title: Modules lie in folders whose names are outside ASCII
cause: >-
  A script's name was taken for UTF-8, refused for its width, or split at a blank or a colon.
  Profilers convert it, and escape it for their format.
checks:
  - name: both-modules-named
    phase: paths
    stack: [useBothPaths, ..., relayCall, ..., "below*Path"]
  - name: latin-path-right
    needs: [jit-metadata]
    of: [belowLatinPath]
    stack: [relayCall@line=relay]
  - name: wide-path-right
    needs: [jit-metadata]
    of: [belowWidePath]
    stack: [relayCall@line=relay]
