# The steps that build one workload, for build-workload. The language's own build.mk is read after
# this file; docs/writing-a-case.md says what it may use. Paths are variables of the shell.
SHELL := bash
.SHELLFLAGS := -euo pipefail -O nullglob -c
.ONESHELL:
.DELETE_ON_ERROR:
.PHONY: version describe lack check workload workload-libraries program stand-in stand-in-libraries
unexport MAKEFLAGS MFLAGS MAKELEVEL

define newline


endef
# $(call directive,KEY): its lines, as words of the shell.
directive = $(subst $(newline), ,$(case.$1))
# The files that the array `words` names are inputs of the build.
note_inputs = printf '%s\n' "$${words[@]}" >>"$$work/words"
fail = { echo "build-workload: $1" >&2 && exit 1; }

# ---- C, as the build that $(build) names compiles it. Where two flags disagree the later wins.

export build := $(chosen)
builds_of_parts := $(foreach part,$(parts),$(case.built-as.$(part)))
compiler = $(or $(if $(build),,$(strip $(case.compiler))),$(compiler.$(build)))
flags = $(flags.$(build))
packages = $(strip $(packages.$(build)))
common_flags := -O2 -g -pipe -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer \
	-fno-optimize-sibling-calls -Wall -Wextra $(WERROR) -pthread -D_GNU_SOURCE
compile_as = $(compiler) $1 $(common_flags) "-I$$here/lib" $(flags)
compile = $(call compile_as,-std=gnu11)
machine = $(firstword $(subst -, ,$(shell $(compiler.$(chosen)) -dumpmachine 2>/dev/null)))
processor = $(if $(filter -m32,$(flags.$(chosen))),i386,$(patsubst i%86,i386,$(machine)))
assembly = $(if $(has_assembly),"$${source%.*}.$(processor).S")
is_cxx = [[ " $${sources[*]} " =~ \.(cc|cpp)\  ]]

# $(call link,FILE,FLAGS), of the array `sources`. The rules go through a pipe, since the compiler
# opens their file anew for each source.
define link
words=("-DFT_CASE=$$id_text" "$${sources[@]}" $2) standard=-std=gnu11
! $(is_cxx) || words+=(-lstdc++ -lm) standard=''
$(note_inputs)
$(call compile_as,$$standard) -o $1 "$${words[@]}" -MMD -MF /proc/self/fd/5 5>&1 >&2 |
    cat >>"$$work/rules"
endef

# ---- The libraries that workloads share. Their folders are locked while these rules run.

work_fd := /proc/self/fd/6
language_fd := /proc/self/fd/8
uses_given_library := $(if $(chosen),,$(value FT_LIBRARY))
library := $(if $(uses_given_library),"$$FT_LIBRARY","$$c_folder/library.a")
c_library := $(if $(uses_given_library),,/proc/self/fd/7/library.a)

ifneq ($(filter %-libraries,$(MAKECMDGOALS)),)
objects := $(patsubst %.c,$(work_fd)/%.o,$(shell cd "$$here/lib" && echo *.c))
.INTERMEDIATE: $(objects)
endif

# clang objects to a linker's flag when it does not link.
$(work_fd)/%.o: flags = $(filter-out -fuse-ld=%,$(flags.$(build)))
$(work_fd)/%.o:
	cd "$$work" && $(compile) -fno-lto -fPIC -c "$$here/lib/$*.c"

/proc/self/fd/7/library.a: $(objects)
	$(if $^,,$(call fail,the workload library's sources are not in $$here/lib))
	"$$($(compiler) -print-prog-name=ar)" rcs "$$work/library.a" $^
	mv "$$work/library.a" $@.new && mv $@.new $@

workload-libraries: $(if $(case.then)$(filter-out %.so,$(parts)),$(c_library))
stand-in-libraries: $(c_library)

print_version = :
version:
	exec 2>/dev/null && set +e
	{ $(print_version); } </dev/null | head -n 1 || true

# The first line is about the C library, and the rest about the other tools.
describe_tool = :
describe:
	exec 2>/dev/null && set +e
	stamp() { mapfile -t paths < <(type -P -- "$$@") && stat -L --printf '%n %Y %s ' "$${paths[@]}"; }
	echo $(compile) "$$(stamp $(compiler))"
	printf '%s\n' "$$($(describe_tool))"
	stamp "$$tool" $(foreach name,$(builds_of_parts),$(compiler.$(name))) || true

# ---- What this machine lacks

# The default build's programs are not tried: they may be for another machine.
works = { $(compile) -o "$$work/probe.$(build)" -x c - -x none $1 \
	<<<$$'\x23include <errno.h>\nint main(void) { return errno = 0; }' \
	$(if $(build),&& "$$work/probe.$(build)"); } &>/dev/null
compiles_cxx = $(call compile_as,) -x c++ -E - <<<$$'\x23include <cstddef>' &>/dev/null
need_tool = [ -z "$$tool_lack" ] || lacks "$$tool_lack"
need_for_own_build = :
own_compiler := $(if $(chosen),,$(strip $(case.compiler)))

# Prints why the case must be a skip, if it must.
lack: export needs := $(case.needs)$(own_compiler) $(own_compiler)
lack: usual := $(firstword $(compiler.$(chosen)))
lack:
	lacks() { echo "$$1" && exit; }
	type -P $(usual) >/dev/null || lacks 'it needs $(usual): install $(packages)'
	$(need_tool)
	$(need_for_own_build)
	$(foreach name,$(lastword $(case.processor)),[ $(name) = '$(processor)' ] || \
		lacks 'it is for $(name) only')
	[[ -z '$(own_compiler)' || '$(if $(own_compiler),$(processor))' == "$$(uname -m)" ]] ||
		lacks 'it needs $(own_compiler), and this is a cross build'
	while read -r program package; do
		[ -z "$$program" ] || command -v "$$program" >/dev/null ||
			{ [[ $$program == *'*' ]] && compgen -c "$${program%'*'}" >/dev/null; } ||
			lacks "it needs $${program%'*'}: install $$package"
	done <<<"$$needs"
	sources=("$$source" $(further_sources)) required=($(call directive,requires))
	! $(is_cxx) || $(compiles_cxx) || lacks 'it needs a C++ compiler: install g++'
	$(if $(build),$(call works,) || \
		lacks 'this machine cannot make or run the build $(build): install $(packages)')
	$(foreach build,$(builds_of_parts),$(call works,) || \
		lacks 'this machine cannot make the build $(build): install $(packages)';)
	[ $${#required[@]} = 0 ] || $(call works,-Werror "$${required[@]}") ||
		lacks "$(firstword $(compiler)) cannot build with $${required[*]} here"
	$(if $(has_assembly),[ -f $(assembly) ] || lacks 'it has no assembly for $(processor)')

# It is dated long ago, so that the project's make too tries again next time.
stand-in:
	$(compile) "-DFT_CASE=$$id_text" "-DFT_REASON=$$lack_text" -o "$$out" "$$here/unhosted.c" $(library)
	touch -d @1 "$$out"

$(work_fd)/works.%: build = $(filter-out default,$*)
$(work_fd)/works.%:
	{ $(call works,) && echo '$* yes' || echo '$* no install $(packages)'; } >$@

check: $(addprefix $(work_fd)/works.,default $(builds))
	cat $^
	$(compiles_cxx) && echo 'c++ yes' || echo 'c++ no install g++'

# ---- The workload

# For a script: puts it and its further sources into the folder "$out.files".
gather_files = mkdir -p "$$out.files"; cp -- "$$source" $(further_sources) "$$out.files"
# $(call prove,COMMAND,WHAT): a build that is not what its name says must not pass for it.
prove = { $1; } >/dev/null || $(call fail,$$id: the program $(strip $2))
part_sources = "$${source%.*}.$(*:.so=)".c*
part_flags = $(flags.$(build))

# Parts come first and in order, so that what follows can link against one as "$out+NAME".
part_goals := $(addprefix part.,$(parts))
.PHONY: $(part_goals)
$(part_goals): export build = $(or $(case.built-as.$*),$(chosen))
$(part_goals): flags = $(filter-out $(if $(filter %.so,$*),-static% -no-pie),$(part_flags))
$(part_goals): part.%:
	sources=($(part_sources)) macro=$(subst -,_,$(subst .,_,$(*:.so=)))
	[ $${#sources[@]} -gt 0 ] ||
		$(call fail,$$source: its part $* needs the file $${source%.*}.$(*:.so=).c)
	$(call link,"$$out+$*",$(call directive,part.$*) "-DPART_$${macro^^}" \
		$(if $(filter %.so,$*),-shared -fPIC -DPART_LIBRARY,$(library)))

program: $(part_goals)

# $(call list_calls,COMMAND): it prints which stacks the workload can have. The case's files in C
# or assembly may call any function that they name.
define list_calls
{
    $1
    IFS=$$' \t\n' read -r -a generated <<<'$(call directive,generated)'
    printf 'mark\tgenerated\t%s\n' "$${generated[@]}"
    cat /dev/null "$${source%.*}".*.[csS] "$${source%.*}".*.cc | tr -cs '[:alnum:]_' '\n' | sort -u |
        sed 's/^/mark\tescapes\t/'
} >"$$out.calls"
endef

workload: export commands := $(case.then)
workload: program
	chmod +x "$$out"
	[ -n "$$commands" ] || exit 0
	build=$${build:-$$own_build}
	CC='$(strip $(compiler))' OBJCOPY=$${OBJCOPY:-$$($(compiler) -print-prog-name=objcopy)} \
		include=$$here/lib library=$$(realpath $(library)) bash -ec "$$commands" ||
		$(call fail,$$source: a 'then' command failed)
