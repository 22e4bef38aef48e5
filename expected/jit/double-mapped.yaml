title: Generated code runs from a memfd that is mapped twice
sources:
  - https://github.com/dotnet/runtime/issues/97765
cause: >-
  The perf map was used only for anonymous memory. Profilers use it for any address that no ELF file
  names.
needs: [jit-maps]
checks:
  - name: leaf-sampled
    phase: generated
    stack: [spin_under_generated]
  - name: generated-code-named
    level: should
    needs: [names]
    of: [spin_under_generated]
    stack: [twice_mapped, spin_under_generated]
