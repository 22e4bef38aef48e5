title: Time is spent in OpenSSL's SHA-512 assembly
cause: >-
  The rule for the CFA is an expression over registers that samplers often leave out, and it reads
  the red zone, which a copy from the stack pointer upwards misses. Profilers keep all registers,
  copy from 128 bytes lower, and evaluate the expression. Which routine runs depends on the
  processor.
checks:
  - name: library-sampled
    phase: hashing
    stack: ["*@libcrypto.so*", $]
  - name: callers-survive
    needs: [unwind-tables]
    phase: hashing
    stack: [main, hash_with_sha512, "*"]
