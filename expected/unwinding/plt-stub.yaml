title: Samples land in a PLT stub
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1253
  - https://github.com/parca-dev/parca-agent/pull/1058
  - https://github.com/mstange/samply/issues/778
cause: >-
  GNU ld describes the whole PLT by one DWARF expression, lld not at all, and no symbol covers a
  stub. Profilers recognise the expression or the section, and name each stub from its relocation.
builds: [gold, lld, i386]
checks:
  - name: stub-sampled
    phase: stub
    stack: [[run_calls], ["*abs*", $]]
  - name: stub-keeps-caller
    needs: [unwind-tables]
    phase: stub
    stack: [main, run_calls, call_through_plt]
  - name: stub-named
    level: should
    needs: [names]
    phase: stub
    stack: ["*abs*", $]
