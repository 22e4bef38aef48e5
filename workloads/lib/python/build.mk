# A launcher, itself Python, that runs the source from "$out.files" under its own name.
describe_tool = "$$tool" -S -c 'import sys; print(sys.executable); print(ascii(sys.version))'
print_version = "$$tool" -S -c 'import sys; print("%d.%d.%d" % sys.version_info[:3] + "t" * ("t" in sys.abiflags))'

include $(dir $(lastword $(MAKEFILE_LIST)))builds/interpreters.mk

program:
	{ read -r interpreter && read -r version; } <<<"$$tool_says" # not a version manager's shim
	[ -n "$$chosen_tool" ] || version=None
	$(gather_files)
	cp "$$language/flametest.py" "$$out.files"
	$(if $(own_build),cp "$$language/builds/flametest_build.py" "$$out.files")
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
	$(if $(own_build),import flametest_build; flametest_build.insist_on($${interpreter@Q}))
	$(if $(filter static,$(own_flags)),flametest_build.refuse_extensions())
	runpy.run_path(program + $$script_text, run_name='__main__')
	END
