title: Python functions have names with characters of one, two and four bytes
sources:
  - https://github.com/benfred/py-spy/pull/648
  - https://github.com/grafana/pyroscope/pull/2622
cause: >-
  A name was read as ASCII or as UTF-8. Profilers read a text's kind, which gives the width of its
  characters and the size of its header.
checks:
  - name: latin-1-named
    phase: one-byte
    stack: [größe_ändern, ..., spin_under_one_byte]
  - name: ucs-2-named
    phase: two-bytes
    stack: [считать_итог, ..., spin_under_two_bytes]
  - name: ucs-4-named
    phase: four-bytes
    stack: [𠮷田_集計, ..., spin_under_four_bytes]
