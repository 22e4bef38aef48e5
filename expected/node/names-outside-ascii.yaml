title: Functions have names in Latin-1, in Japanese and beyond 16 bits
cause: >-
  V8's strings are Latin-1 or UTF-16, and were taken for UTF-8 or refused. Profilers look at a
  string's width, convert it, and join surrogates.
checks:
  - name: samples-kept
    phase: names
    stack: [aboveOtherScripts]
  - name: one-byte-name-right
    of: [aboveOtherScripts, ..., spin]
    stack: [größeÄndern]
  - name: two-byte-name-right
    of: [aboveOtherScripts, ..., spin]
    stack: [計算する]
  - name: surrogates-joined
    of: [aboveOtherScripts, ..., spin]
    stack: [𠮷田Leaf]
  - name: line-in-wide-source
    needs: [jit-metadata]
    of: [aboveOtherScripts, ..., spin]
    stack: ["*@line=after-wide-text"]
