# A launcher, itself Python, that runs the source from "$out.files" under its own name.
describe_tool = "$$tool" -S -c 'import sys; print(sys.executable); print(ascii(sys.version))'
print_version = "$$tool" -S -c 'import sys; print("%d.%d.%d" % sys.version_info[:3] + "t" * ("t" in sys.abiflags))'

include $(dir $(lastword $(MAKEFILE_LIST)))builds/interpreters.mk

# A launch command may start a Python of its own, which the builder has not seen.
define insist_on_span
running, since, until = list(sys.version_info[:3]), [$${since//[^0-9]/,}], [$${until//[^0-9]/,}]
is_outside = running[:len(since)] < since or running[:len(until)] > until
if is_outside: import flametest_build; flametest_build.skip_interpreter("$$tool_wanted")
endef

program:
	{ read -r interpreter && read -r version; } <<<"$$tool_says" # not a version manager's shim
	[ -n "$$chosen_tool" ] || version=None
	$(gather_files)
	cp "$$language/flametest.py" "$$language/builds/flametest_build.py" "$$out.files"
	$(if $(own_flags),$(take_own_interpreter))
	"$$tool" -m compileall -q -s "$$out.files" -p "$$output.files" "$$out.files" >&2
	$(call list_calls,"$$tool" -IS "$$language/calls.py" "$$language/flametest.py" "$$source" $(further_sources))
	cat >"$$out" <<END
	#!$$interpreter
	import os, runpy, sys
	program = os.path.abspath(__file__)
	sys.path.insert(0, program + ".files")
	import flametest
	flametest.case_id, flametest.program = $$id_text, program
	flametest.chosen_version = $$version
	$(insist_on_span)
	$(if $(own_build),import flametest_build; flametest_build.insist_on($${interpreter@Q}))
	$(if $(filter static,$(own_flags)),flametest_build.refuse_extensions())
	runpy.run_path(program + $$script_text, run_name='__main__')
	END
