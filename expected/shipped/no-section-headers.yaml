title: A library has no section headers
sources:
  - https://github.com/javierhonduco/lightswitch/pull/528
cause: >-
  The unwind rules were looked for by the name of their section. Profilers find them through
  PT_GNU_EH_FRAME, and the exported names through PT_DYNAMIC.
checks:
  - name: leaf-sampled
    phase: bare
    stack: [spin_under_bare_library, $]
  - name: library-unwound
    needs: [unwind-tables]
    of: [spin_under_bare_library]
    stack: [main, call_bare_library, ..., spin_under_bare_library]
  - name: library-named
    level: should
    of: [spin_under_bare_library]
    stack: [bare_call, spin_under_bare_library]
