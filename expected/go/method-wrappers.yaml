title: Methods are called through the compiler's wrappers
cause: >-
  A receiver in brackets was cut off like a list of parameters, or a real frame was left out with
  the wrapper. Profilers keep the whole name, and leave out only what the runtime's table marks as a
  wrapper.
checks:
  - name: methods-sampled
    phase: methods
    stack: [main.callMethods, ..., main.spin]
  - name: method-value-named
    of: [main.viaMethodValue]
    stack: [main.viaMethodValue, ..., "main.(?byPointer).work", main.spin]
  - name: value-receiver-named
    of: [main.viaPointer]
    stack: [main.viaPointer, ..., main.byValue.work, main.spin]
  - name: promoted-method-named
    of: [main.viaPromotion]
    stack: [main.viaPromotion, ..., "main.(?embedded).work", main.spin]
