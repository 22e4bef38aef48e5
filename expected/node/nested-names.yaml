title: Calls go through a closure, a bound function, arrows and an anonymous function
cause: >-
  A name was looked for in one place only, or a frame without one was dropped. Profilers read it
  from the function or its scope, fall back on the one that V8 inferred, and keep the frame either
  way.
checks:
  - name: named-functions-in-order
    phase: nested
    stack: [innerClosure, ..., boundTarget, ..., assignedArrow]
  - name: anonymous-frame-kept
    of: [assignedArrow]
    never: [boundTarget, assignedArrow]
  - name: inferred-name-shown
    level: should
    of: [assignedArrow, ..., spin]
    stack: [assignedArrow, ..., "*assignedToProperty"]
