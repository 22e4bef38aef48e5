title: The program is linked statically
sources:
  - https://github.com/parca-dev/parca-agent/issues/1658
cause: >-
  There is no loader, and often no .eh_frame_hdr; a static PIE has a load address and still no
  loader. Profilers take the base from the program headers, and index .eh_frame themselves.
needs: [static]
builds: [glibc-static-pie, musl-static]
checks:
  - name: leaf-named
    phase: static
    stack: [spin_in_static_program]
  - name: stack-whole
    of: [spin_in_static_program]
    stack: [main, call_in_static_program, spin_in_static_program, $]
