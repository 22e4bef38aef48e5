# Go's own runtime/pprof, which the workload library starts when it is given a file.
launch: [env, "FLAMETEST_GO_PROFILE={profile}", "{command}"]
runtimes: [go]
hz: 100  # what its users get
lacks: [kernel-frames, native-frames, children, pids]
version: [go, version]
probe:
  command: [go, version]
  remedy: Install golang-go.
