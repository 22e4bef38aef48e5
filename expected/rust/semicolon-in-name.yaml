title: A Rust function's name holds a semicolon
sources:
  - https://github.com/jonhoo/inferno/pull/338
cause: >-
  The name was written into a folded stack as it is, and so became two frames. Profilers replace the
  semicolon there.
checks:
  - name: method-sampled
    phase: stirring
    stack: ["*Stir*stir*"]
  - name: name-is-one-frame
    of: ["*Stir*stir*"]
    stack: ["*call_on_array*", "*Stir*stir*", $]
