title: The only names are in DWARF that is compressed with zlib or zstd
sources:
  - https://github.com/mstange/samply/pull/468
  - https://github.com/koute/not-perf/issues/35
  - https://github.com/plasma-umass/coz/pull/292
cause: >-
  The profiler does not take names from DWARF, or read a compressed section as it stood, or knows
  only zlib. Profilers check SHF_COMPRESSED, and unpack by the type in the section's header.
checks:
  - name: both-libraries-sampled
    phase: both
    stack: [[zlib_caller], [zstd_caller]]
  - name: named-from-zlib
    level: should
    needs: [names]
    of: [zlib_caller]
    stack: [zlib_caller, spin_named_by_zlib_dwarf]
  - name: named-from-zstd
    level: should
    needs: [names]
    of: [zstd_caller]
    stack: [zstd_caller, spin_named_by_zstd_dwarf]
