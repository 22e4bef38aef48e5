title: The unwind rules of generated code are registered at run time
sources:
  - https://github.com/python/cpython/issues/126910
cause: >-
  The rules are in no file, and there is no frame pointer. A profiler inside the process gets them
  from libgcc; one outside reads the list that __register_frame keeps.
checks:
  - name: leaf-sampled
    phase: generated
    stack: [spin_under_stub]
  - name: crosses-generated-code
    level: should
    needs: [unwind-tables, jit-maps, names]
    of: [spin_under_stub]
    stack: [main, call_generated, generated_stub, spin_under_stub]
