# parca-agent's settings for the adapter parca-agent. By default a sample has no pid.
relabel_configs:
  - {source_labels: [__meta_process_pid], target_label: pid}
