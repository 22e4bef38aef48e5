# Node's own profiler. It samples the main thread, on the wall clock.
launch: ["{interpreter}", --cpu-prof, "--cpu-prof-interval={interval_us}", "--cpu-prof-dir={dir}",
         --cpu-prof-name=profile, "{command}"]
profiles: profile
runtimes: [node]
lacks: [kernel-frames, native-frames, children, exact-rate]
version: &version [sh, -c, 'exec "${FT_NODE:-node}" --version']
probe:
  command: *version
  remedy: Install nodejs.
