title: The program calls the legacy vsyscall page
sources:
  - https://github.com/DynamoRIO/dynamorio/issues/530
cause: >-
  The address was taken for the kernel's, or for one in no mapping. Profilers know the page by its
  fixed address; a call into it has pushed only its return address.
needs: [kernel-frames]
checks:
  - name: calls-sampled
    phase: calls
    stack: [[outer_caller], ["*@kernel"]]
  - name: caller-kept
    level: should
    needs: [unwind-tables]
    of: ["*@kernel"]
    stack: [main, outer_caller, call_vsyscall]
