# Every key of an expectation, and every kind of check and of word.
title: Threads, a child and a plugin work
sources: [https://example.org/issues/1]
cause: The profiler follows only the first thread.
modes: [launch, attach, system]
needs: [children]
builds: [gcc-O0]
checks:
  - {name: threads-sampled, phase: threads, stack: [work_in_thread, spin_in_thread, $]}
  - {name: child-sampled, phase: child, process: child, stack: [main, ..., "spin_in_chil?"]}
  - name: plugin-sampled
    phase: plugin
    stack: [[work_in_plugin, "plugin_spin@copy-*.so"], [work_in_plugin, plugin_spin]]
  - name: callers_kept.1
    level: should
    needs: [unwind-tables]
    thread_name: "whole-*"
    of: [spin_in_child]
    stack: ["?*", "*", "work_in_child{1}", spin_in_child]
  - {name: fair-share, of: [[spin_in_child], [plugin_spin]], stack: [plugin_spin], share: 0.5}
  - {name: not-cut, of: [spin_in_thread], never: [<error>]}
  - {name: no-stranger, never: [spin_in_thread, plugin_spin]}
  - {name: kernel-last, never: ["*@kernel", spin_in_thread]}
  - {name: child-counted, counter: samples.taken, phase: child, process: child}
  - {name: none-unmapped, counter: unwind.no_mapping, share: 0}
  - {name: files-parsed, counter: elf_cache.miss, at_least: 1, at_most: 1000}
  - {name: second-thread-ran, fact: threads, at_least: 2, at_most: 2}
