title: Bundles have a source map, and a damaged one
cause: >-
  A position was looked up one line off, so a function got its neighbour's name; or a map that
  cannot be parsed cost the profile. Profilers count a map's lines from 0, and fall back on the
  bundle's names.
checks:
  - name: both-bundles-sampled
    phase: bundles
    stack: [useBothBundles, ..., "below*Map"]
  - name: mapped-or-not
    of: [belowGoodMap]
    stack: [[minifiedOuter, ..., minifiedInner], [originalOuter, ..., originalInner]]
  - name: damaged-map-ignored
    of: [belowDamagedMap]
    stack: [minifiedOuter, ..., minifiedInner]
