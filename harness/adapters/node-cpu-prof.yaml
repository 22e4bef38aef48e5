# Node's own profiler. It samples on the wall clock, and writes a file for the main thread and for
# each worker.
launch: ["{interpreter}", --cpu-prof, "--cpu-prof-interval={interval_us}", "--cpu-prof-dir={dir}",
         "{command}"]
profiles: "*.cpuprofile"
runtimes: [node]
lacks: [kernel-frames, native-frames, children, exact-rate]
version: &version [sh, -c, 'exec "${FT_NODE:-node}" --version']
probe:
  command: *version
  remedy: Install nodejs.
