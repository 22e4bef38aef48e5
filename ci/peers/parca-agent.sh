# The converter for parca-agent's .padata files, and the reader of its status page. They need Go 1.26.
# No registry has the agent itself, so this only links to the binary that PARCA_AGENT names.
# checkout: PARCA_AGENT
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets checkout and sources
export CGO_ENABLED=0 GOFLAGS='-trimpath -buildvcs=false'
go build -C "$sources" -o "$PWD/padata-to-pprof" .
# Stripped, since the agent stops reporting while it reads a Go program's DWARF, again and again.
go build -C "$sources" -ldflags '-s -w' -o "$PWD" ./status-counters
[ -z "$checkout" ] || ln -s "$checkout" parca-agent
