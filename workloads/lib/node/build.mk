# A launcher, itself JavaScript, that runs the source from "$out.files" under its own name.
describe_tool = "$$tool" --print 'process.execPath + "\n" + process.version'
print_version = "$$tool" --version | tr -dc '0-9.\n'

# A launch command may start a Node of its own, which the builder has not seen. That can profile the
# default build if it is within the case's `since` and `until`, but no other build.
define insist_on_version
const running = process.versions.node.split('.');
const order = (limit) => limit.map((number, i) => parseInt(running[i], 10) - number).find(Boolean) || 0;
const wanted = '$(if $(own_build),node $$tool_version,$$tool_wanted)';
if (order([$${since//[^0-9]/,}]) < 0 || order([$${until//[^0-9]/,}]) > 0$(if $(own_build), || process.versions.node !== '$$tool_version')) {
    const { run, skip } = require(__filename + '.files/node_modules/flametest.js');
    run(() => skip('it needs ' + wanted + ', and the launch command started ' + process.execPath +
        ', which is ' + process.versions.node + '; start {interpreter}'));
    return;
}
endef

program:
	read -r interpreter <<<"$$tool_says" # not a version manager's shim
	"$$tool" --check "$$source"
	$(gather_files)
	mkdir "$$out.files/node_modules"
	cp "$$language"/flametest*.js "$$out.files/node_modules"
	$(call list_calls,NODE_OPTIONS='' "$$tool" --expose-internals "$$language/calls.js" \
		"$$language"/flametest*.js -- "$$source" $(further_sources))
	chosen=null
	[ -z "$$chosen_tool" ] ||
		chosen=$$("$$tool" --print 'JSON.stringify(require(process.argv[1]).thisNode())' \
			"$$out.files/node_modules/flametest.js")
	cat >"$$out" <<END
	#!$$interpreter
	const { identity } = require(__filename + '.files/node_modules/flametest.js');
	Object.assign(identity, { id: $$id_text, program: __filename, chosenNode: $$chosen });
	$(insist_on_version)
	require(__filename + $$script_text);
	END
