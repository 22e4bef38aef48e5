- case: real/cpython-tests
  bug: samples are dropped where the walk meets a frame that it does not expect
  damage:
    - {drop: [run_test_suite], portion: 0.5}
  fails: tests-sampled

- case: real/cpython-tests
  bug: a test sees the profiler's hook
  damage:
    - {harm: a test failed}
  fails: workload-survives

- case: real/go-tests
  bug: a test's goroutine loses its outer frames
  damage:
    - {cut_callers: "workload/library/*.Test*"}
  fails: tests-below-their-runner

- case: real/acorn
  bug: the walk does not get out of inline caches and the runtime
  damage:
    - {replace: [parseNextFile], with: ["*"], portion: 0.5}
  fails: parser-sampled

- case: real/javac
  bug: the walk ends wherever a class is being loaded
  damage:
    - {keep_innermost: 3, portion: 0.5}
  fails: compiler-sampled

- case: real/jvm-libraries
  bug: the JVM's library is never found, so no Java frame is named
  damage:
    - {rename: Main.packAndUnpack, to: ""}
  fails: work-sampled
- case: real/gcc
  bug: samples are dropped until the unwind tables are loaded
  damage:
    - {drop: [...], process: compiler}
  fails: compiler-sampled
- case: real/xz-threads
  bug: threads that block signals are not sampled
  damage:
    - {drop: [...], process: xz}
  fails: xz-sampled
- case: real/sqlite
  bug: the walk stops in a stripped library
  damage:
    - {cut_callers: "*@libsqlite3.so*"}
  fails: queries-keep-callers
- case: real/debian-libraries
  bug: samples in libraries past a limit are dropped
  damage:
    - {drop: [convert_there_and_back]}
  fails: time-accounted
