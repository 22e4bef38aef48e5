# A module of the source and its further sources, which uses cgo only if it imports "C" or its
# build needs the system's linker.
describe_tool = GOTOOLCHAIN=local "$$tool" version
print_version = $(describe_tool) | grep -oE '[0-9]+(\.[0-9]+)+'

mode.pie := pie
mode.static-pie := pie
mode.c-shared := c-shared
mode := $(or $(mode.$(own_flags)),default)
ldflags.static-pie := -linkmode=external -extldflags=-static-pie
ldflags.stripped := -s -w
# These would load libraries of glibc's.
flags_of_go.static-pie := -tags=netgo,osusergo
links_with_c := $(filter static-pie c-shared,$(own_flags))

is_dynamic = readelf -h "$1" | grep 'Type: *DYN'
proof.pie = $(call prove,$(call is_dynamic,$$out) && readelf -l "$$out" | grep INTERP,is no PIE)
proof.static-pie = $(call prove,$(call is_dynamic,$$out) && \
	! readelf -ld "$$out" | grep -E 'INTERP|NEEDED',is no static PIE)
proof.stripped = $(call prove,! readelf -SW "$$out" | grep -E '\.symtab|debug_info',is not stripped)
proof.c-shared = $(call prove,$(call is_dynamic,$$out+go.so) && \
	! readelf -SW "$$out" | grep gopclntab,is not in a library)

define prepare_host
mkdir flametest/hosted && cp "$$language"/hosted/*.go flametest/hosted
printf '%s\n' 'package main' 'import "flametest/hosted"' 'func init() { hosted.Main = main }' >ft_hosted.go
binary=$$out+go.so
[[ " $$ldflags " == *' -s '* ]] && strip=-s || strip=''
$(compile) $$strip -o "$$out" "$$language/host.c" -ldl
endef

workload-libraries: $(language_fd)/calls

$(language_fd)/calls:
	unset GOROOT GOOS GOARCH
	cd "$$language/calls"
	CGO_ENABLED=0 GOTOOLCHAIN=local GOWORK=off GOPROXY=off GOFLAGS='-trimpath -buildvcs=false' \
		"$$tool" build -ldflags='-s -w' -o "$$work/calls" .
	mv "$$work/calls" $@.new && mv $@.new $@

# The standard library takes far longer than a case. Builds that share one must not each compile it.
standard_library = "$$language_folder/standard-library.$(if $(mode.$(own_flags)),pic,plain)"

program: export preparation := $(case.before)
program:
	words=($(call directive,build))
	$(note_inputs)
	mkdir -p "$$work/module/flametest"
	cd "$$work/module"
	cp -- "$$source" $(further_sources) .
	cp "$$language"/go.mod "$$language"/*.go flametest
	printf 'package flametest\n\nfunc init() { caseID = %s }\n' "$$id_text" >flametest/case_id.go
	printf '%s\n' 'module workload' "go $$since" 'require flametest v0.0.0' \
		'replace flametest => ./flametest' >go.mod
	export CC='$(strip $(compiler))' CGO_ENABLED=0 CGO_CFLAGS='$(strip $(common_flags)) -w'
	export GOTOOLCHAIN=local GOWORK=off GOPROXY=off GOFLAGS='-trimpath -buildvcs=false'
	unset GOROOT # it would be of one version only
	bash -ec "$$preparation" || $(call fail,$$source: a 'before' command failed)
	! grep -q '^import "C"' ./*.go || CGO_ENABLED=1
	$(if $(links_with_c),CGO_ENABLED=1)
	# Of several -ldflags, Go takes only the last.
	ldflags='$(ldflags.$(own_flags))' binary=$$out
	for word in "$${words[@]}"; do [[ $$word != -ldflags=* ]] || ldflags+=" $${word#*=}"; done
	[ -z "$$ldflags" ] || words+=("-ldflags=$$ldflags")
	$(if $(filter c-shared,$(mode)),$(prepare_host))
	$(if $(WERROR),"$$tool" vet . flametest)
	exec 8>>$(standard_library)
	[ -s $(standard_library) ] || flock 8
	[ ! -s $(standard_library) ] || flock -u 8
	"$$tool" build -o "$$binary" -buildmode=$(mode) $(flags_of_go.$(own_flags)) "$${words[@]}" .
	[ -s $(standard_library) ] || echo compiled >&8
	rm -f "$$out+go.h"
	$(call list_calls,"$$language_folder/calls" "$$binary" ./*.go flametest/*.go)
	$(proof.$(own_flags))
