# The OpenTelemetry eBPF profiler in a collector, built twice: as it is, and changed so that it
# does not ask for an unlimited RLIMIT_MEMLOCK. It needs Go 1.26, which Debian 12 does not have.
# checkout: OTEL_EBPF_PROFILER
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache, checkout, release and sources
module=go.opentelemetry.io/ebpf-profiler
destination=$PWD
export CGO_ENABLED=0 GOFLAGS='-mod=mod -trimpath -buildvcs=false'

# build FILE VERSION
build() {
    go build -ldflags "-s -w -X 'main.version=$2'" -o "$destination/$1" .
}

rm -rf "$cache/collector"
cp -r "$sources" "$cache/collector"
cd "$cache/collector" || exit
[ -z "$release" ] || go mod edit -require "$module@$release"
version=${checkout:-$(awk -v module=$module '$1 == module { print $2 }' go.mod)}
[ -z "$checkout" ] || go mod edit -replace "$module=$checkout"
build otelcol-ebpf-profiler "$version"

cp -r --no-preserve=mode "$(go list -m -f '{{.Dir}}' $module)" agent
cp rlimit.go.in agent/rlimit/rlimit.go
go mod edit -replace $module=./agent
build otelcol-ebpf-profiler-within-memlock "$version, changed to leave RLIMIT_MEMLOCK as it is"
