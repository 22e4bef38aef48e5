# The collector's settings for the adapters otel-ebpf-profiler*, which give the rate and the file.
receivers:
  profiling:
    # Without this it would record every process of the machine, under the pids of the machine.
    pid_namespace_translation_mode: recursive
    send_error_frames: true
    reporter_interval: 100ms
    # It drops the counts of a second reading in the same second.
    monitor_interval: 1050ms
exporters:
  file: {format: proto, flush_interval: 50ms}
service:
  pipelines:
    profiles: {receivers: [profiling], exporters: [file]}
