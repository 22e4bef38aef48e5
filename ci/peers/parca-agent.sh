# The converter for parca-agent's .padata files. It needs Go 1.26. No registry has the agent itself,
# so this only links to the binary that PARCA_AGENT names.
# checkout: PARCA_AGENT
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets checkout and sources
CGO_ENABLED=0 go build -C "$sources" -trimpath -buildvcs=false -o "$PWD/padata-to-pprof" .
[ -z "$checkout" ] || ln -s "$checkout" parca-agent
