title: Sibling and nested closures are called through values
cause: >-
  A closure's numbers were cut off like a compiler's suffix, or it got the name of the function
  around it. Profilers keep the whole name, such as main.outer.func2.1.
checks:
  - name: closures-sampled
    phase: closures
    stack: [main.callClosures, ..., main.spin]
  - name: first-has-its-name
    of: [main.belowFirst]
    stack: [main.callClosures, main.makeClosures.func1, main.belowFirst]
  - name: second-has-its-name
    of: [main.belowSecond]
    stack: [main.callClosures, main.makeClosures.func2, main.belowSecond]
  - name: nested-has-its-name
    of: [main.belowNested]
    stack: [main.makeClosures.func2, main.callValue, main.makeClosures.func2.1, main.belowNested]
