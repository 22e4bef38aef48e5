# A module of the source and its further sources, which uses cgo only if it imports "C".
describe_tool = GOTOOLCHAIN=local "$$tool" version

program:
	words=($(call directive,build))
	$(note_inputs)
	mkdir -p "$$work/module/flametest"
	cd "$$work/module"
	cp -- "$$source" $(further_sources) .
	cp "$$language"/go.mod "$$language"/*.go flametest
	printf 'package flametest\n\nfunc init() { caseID = %s }\n' "$$id_text" >flametest/case_id.go
	printf '%s\n' 'module workload' 'go 1.18' 'require flametest v0.0.0' \
		'replace flametest => ./flametest' >go.mod
	export CGO_ENABLED=0 CGO_CFLAGS='$(strip $(common_flags)) -w'
	export GOTOOLCHAIN=local GOWORK=off GOPROXY=off GOFLAGS='-trimpath -buildvcs=false'
	! grep -q '^import "C"' ./*.go || CGO_ENABLED=1
	$(if $(WERROR),"$$tool" vet . flametest)
	"$$tool" build -o "$$out" "$${words[@]}" .
