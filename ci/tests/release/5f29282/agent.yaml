# The keys that cannot stand beside those of adapter.yaml.
name: my-agent
system: [my-agent, --rate, "{hz}", --cgroup, "{cgroup}", --out, "{dir}/reports"]
ready: {file: started, perf_event: false, delay_ms: 100}
profiles: "reports*"
confine: namespaces
streams: true
learns_in_order: true
default_hz: 19
lacks: [names]
return_addresses: minus-one
counters_from: {url: "http://127.0.0.1:8888/metrics", lag_ms: 2250}
budgets: {cpu: 10%, overhead: 3%}
