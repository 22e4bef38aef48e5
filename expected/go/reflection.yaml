title: Calls pass through reflect.Call and reflect.MakeFunc
cause: >-
  The walk ended in runtime.call16 or reflect.makeFuncStub, which are assembly. Profilers take their
  frames' sizes from the runtime's table, as for any Go function.
checks:
  - name: body-sampled
    phase: reflecting
    stack: [main.bodyOfMadeFunction, main.spin]
  - name: crosses-reflection
    of: [main.bodyOfMadeFunction]
    stack: [main.callByReflection, ..., main.callMadeFunction, ..., main.bodyOfMadeFunction]
