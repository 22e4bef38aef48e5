title: Two instances of a generic function work in turn
sources: [https://github.com/golang/go/issues/64528]
cause: >-
  Functions were kept by their name without type arguments, so every instance got the first one's.
  Profilers keep them by the whole name, or show main.mix[...] for all. Go mended that in 1.21.6.
shows_on: [stripped]
checks:
  - name: instances-sampled
    phase: instances
    stack: [main.bothInstances, ..., "main.mix[*]"]
  - name: narrow-is-not-named-wide
    of: [main.viaNarrow]
    never: ["main.mix[*uint64]"]
  - name: wide-is-not-named-narrow
    of: [main.viaWide]
    never: ["main.mix[*uint32]"]
