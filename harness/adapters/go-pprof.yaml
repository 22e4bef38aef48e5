# Go's own runtime/pprof, which the workload library starts when it is given a file.
launch: [env, "FLAMETEST_GO_PROFILE={profile}", "{command}"]
runtimes: [go]
hz: 100  # what its users get
lacks: [kernel-frames, native-frames, children, pids]
version: &version [sh, -c, 'exec "${FT_GO:-go}" version']
probe:
  command: *version
  remedy: Install golang-go.
