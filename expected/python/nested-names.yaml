title: Methods, closures, lambdas and class bodies call each other
cause: >-
  A frame was named after its first argument's class or its function object, or one that has no
  ordinary name was left out. Profilers take the name of the frame's code.
checks:
  - name: innermost-sampled
    phase: nested
    stack: [spin_at_innermost]
  - name: each-kind-named
    of: [spin_at_innermost]
    stack: ["*outer_method", ..., "*inner_property", ..., "*wrapper_closure", ..., wrapped_function,
            ..., "*LocalClass", ..., "*<genexpr>", ..., "*<lambda>", ..., spin_at_innermost]
