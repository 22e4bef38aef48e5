- case: jit/address-reused
  bug: the last name is used for the whole run
  damage:
    - {rename: first_tenant, to: second_tenant}
  fails: first-keeps-its-name

- case: jit/double-mapped
  bug: only anonymous memory is looked up in the map
  damage:
    - {unmap: twice_mapped}
  fails: generated-code-named

- case: jit/epilogue
  bug: the frame pointer is followed after it was popped
  damage:
    - {remove: call_generated}
  fails: caller-not-skipped

- case: jit/registered-rules
  bug: the walk ends in the generated code
  damage:
    - {cut_callers: generated_stub}
  fails: crosses-generated-code

- case: jit/jitdump
  bug: only perf maps are read
  damage:
    - {unmap: dumped_function}
  fails: generated-code-named

- case: jit/map-written-last
  bug: the map is looked for once
  damage:
    - {unmap: listed_last}
  fails: generated-code-named

- case: jit/inherited-map
  bug: the map is looked for under the child's pid
  damage:
    - {unmap: made_by_parent}
  fails: inherited-code-named
