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
  - name: calls-sampled
    phase: calls
    stack: [main, run_calls]
  - name: stub-keeps-caller
    needs: [unwind-tables]
    of: ["*@plt-stub*", $]
    stack: [main, run_calls, call_through_plt]
  - name: stub-named
    level: should
    needs: [names, unwind-tables]
    of: [call_through_plt, "*@plt-stub*", $]
    stack: [["*abs*", $], ["*toascii*", $]]
