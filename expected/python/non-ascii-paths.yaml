title: Python functions lie in folders whose names are not ASCII, or not even UTF-8
sources:
  - https://github.com/uber-archive/pyflame/issues/2
  - https://github.com/grafana/pyroscope/pull/2622
cause: >-
  A path was read as ASCII or as UTF-8. Profilers read a text's kind, which gives the width of its
  characters and the size of its header.
checks:
  - name: sampled-in-each-width
    phase: text
    stack: [moved_function, ..., "spin_in_*_?"]
  - name: sampled-with-raw-bytes
    cause: >-
      Python keeps a byte that is not UTF-8 as half a surrogate pair, which no encoder takes.
      Profilers replace it, and keep the frame.
    phase: bytes
    stack: [moved_function, ..., spin_in_raw_bytes]
  - name: file-named
    needs: [lines]
    of: ["spin_in_*"]
    stack: [moved_function@line=moved-call]
