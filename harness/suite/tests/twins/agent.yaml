# ci/tests/release/5f29282/agent.yaml with today's keys.
name: my-agent
system: [my-agent, --rate, "{hz}", --cgroup, "{cgroup}", --out, "{dir}/reports"]
ready: {file: started, perf_event: false, delay_ms: 100}
profiles: {files: "reports*", streams: true, in_order: true, return_addresses: minus-one}
confine: namespaces
hz: {default: 19}
lacks: [names]
counters: {url: "http://127.0.0.1:8888/metrics", lag_ms: 2250}
budgets: {cpu: 10%, overhead: 3%}
