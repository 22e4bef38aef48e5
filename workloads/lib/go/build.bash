# A module of the source and its further sources, which uses cgo only if it imports "C".
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=${FT_GO:-go} tool_package=golang-go

describe_tool() {
    GOTOOLCHAIN=local "$tool_path" version
}

build_program() {
    local words cgo=0 module=$work/module
    eval "words=($program_flags)"
    mkdir -p "$module/flametest"
    cp -- "$source" "${extra_sources[@]}" "$module"
    cp "$here"/lib/go/go.mod "$here"/lib/go/*.go "$module/flametest"
    printf 'package flametest\n\nfunc init() { caseID = %s }\n' "$(quoted_text "$id")" \
        >"$module/flametest/case_id.go"
    printf '%s\n' 'module workload' 'go 1.18' 'require flametest v0.0.0' \
        'replace flametest => ./flametest' >"$module/go.mod"
    ! grep -q '^import "C"' "$module"/*.go || cgo=1
    local -x CGO_ENABLED=$cgo GOTOOLCHAIN=local GOWORK=off GOPROXY=off GOFLAGS='-trimpath -buildvcs=false'
    local -x CGO_CFLAGS="${common_flags[*]} -w"
    [ -z "${WERROR:-}" ] || env -C "$module" "$tool_path" vet . flametest
    env -C "$module" "$tool_path" build -o "$out" "${words[@]}" .
}
