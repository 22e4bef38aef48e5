# A launcher, itself Perl, that runs the source from "$out.files" under its own name.
describe_tool = "$$tool" -e 'print "$$^X\n$$^V\n"'

program:
	read -r interpreter <<<"$$tool_says"
	$(gather_files)
	cp "$$language/flametest.pm" "$$out.files"
	cat >"$$out" <<END
	#!$$interpreter
	BEGIN { unshift @INC, __FILE__ . '.files' }
	\$$flametest::case = $$id_text;
	require(__FILE__ . $$script_text);
	END
