title: Time is spent in constructors, accessors and private methods
cause: >-
  The walk stopped or skipped a frame at the stub that constructs, or a name was lost to its prefix.
  Profilers know V8's frames by their markers, and take a name as it is.
checks:
  - name: members-sampled
    phase: shapes
    stack: [useShape, ..., spin]
  - name: constructors-in-order
    of: [BaseShape]
    stack: ["*buildShape", ..., RoundShape, ..., BaseShape]
  - name: private-method-below-getter
    of: ["*measureEdge"]
    stack: [useShape, ..., "*surfaceArea", ..., "*measureEdge"]
  - name: setter-named
    of: ["*outerRadius"]
    stack: [useShape, ..., "*outerRadius"]
