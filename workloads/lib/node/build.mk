# A launcher, itself JavaScript, that runs the source from "$out.files" under its own name.
describe_tool = "$$tool" --print 'process.execPath + "\n" + process.version'

program:
	read -r interpreter <<<"$$tool_says" # not a version manager's shim
	"$$tool" --check "$$source"
	$(gather_files)
	mkdir "$$out.files/node_modules"
	cp "$$language/flametest.js" "$$out.files/node_modules"
	chosen=null
	[ -z "$$chosen_tool" ] ||
		chosen=$$("$$tool" --print 'JSON.stringify(require(process.argv[1]).thisNode())' \
			"$$out.files/node_modules/flametest.js")
	cat >"$$out" <<END
	#!$$interpreter
	const { identity } = require(__filename + '.files/node_modules/flametest.js');
	Object.assign(identity, { id: $$id_text, program: __filename, chosenNode: $$chosen });
	require(__filename + $$script_text);
	END
