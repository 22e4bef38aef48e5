# A launcher, itself Python, that runs the source from "$out.files" under its own name.
describe_tool = "$$tool" -S -c 'import sys; print(sys.executable); print(ascii(sys.version))'

program:
	{ read -r interpreter && read -r version; } <<<"$$tool_says" # not a version manager's shim
	[ -n "$$chosen_tool" ] || version=None
	$(gather_files)
	cp "$$language/flametest.py" "$$out.files"
	"$$tool" -m compileall -q -s "$$out.files" -p "$$output.files" "$$out.files" >&2
	cat >"$$out" <<END
	#!$$interpreter
	import os, runpy, sys
	program = os.path.abspath(__file__)
	sys.path.insert(0, program + ".files")
	import flametest
	flametest.case_id, flametest.program = $$id_text, program
	flametest.chosen_version = $$version
	runpy.run_path(program + $$script_text, run_name='__main__')
	END
