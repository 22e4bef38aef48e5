# bcc's profile. It names frames as it stops, so the process must still live: it is attached.
attach: [env, "BCC_KERNEL_SOURCE={peers}/bcc-profile/headers", /usr/bin/python3,
         "{peers}/bcc-profile/profile", --folded, --annotations, --frequency, "{hz}", --pid, "{pid}"]
ready: {perf_event: true}
timeout_ms: 60000
lacks: [unwind-tables, children, error-frames]
version: [cat, "{peers}/bcc-profile/version"]
probe:
  command: [sh, -c, 'test -r "$0" && test "$(id -u)" = 0', "{peers}/bcc-profile/profile"]
  remedy: Install it with `ci/setup peers/bcc-profile`, and run as root.
