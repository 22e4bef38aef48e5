# The classes in "$out.files", and a script that execs a JVM on the class Main.

# Only the tool knows its JDK, since it may be a wrapper or a version manager's shim. JDK 8 names
# its folder jre.
describe_tool = "$$tool" -J-XshowSettings:properties -J-version 2>&1 | \
	sed -n 's|/jre$$||; s/^ *java\.home = //p'
java_home = $${tool_says%%$$'\n'*}
# JDK 8 calls itself 1.8.
print_version = "$$tool" -J-Xint -J-version 2>&1 | sed -nE 's/.* version "(1\.)?([0-9._]+).*/\2/p' | tr _ .
part_flags += "-I$(java_home)/include" "-I$(java_home)/include/linux"

# Each method of the case is compiled at its first call, and none is inlined. So every one has a
# frame of its own, which a perf map can name.
plain_frames := -Xcomp -XX:TieredStopAtLevel=1 '-XX:CompileCommand=dontinline,*::*' \
	'-XX:CompileCommand=compileonly,Main*::*' '-XX:CompileCommand=compileonly,flametest.*::*'
# The JVM prints, also what it compiles, into the file that flametest.VmLog reads.
logged_output := -XX:+UnlockDiagnosticVMOptions -XX:+LogVMOutput -XX:-DisplayVMOutput \
	-XX:LogFile=/tmp/flametest-jvm-%p.log -XX:+PrintCompilation

javac = "$$tool" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData \
	-J-XX:+IgnoreUnrecognizedVMOptions -g -encoding UTF-8 -proc:none -XDstringConcat=inline \
	-Xlint $(WERROR)
# Half of javac's time goes into loading its own classes. From JDK 13 on it can archive them.
javac_archive := "$$language_folder"/javac.jsa
library_sources := "$$language"/flametest/*.java

# The library is compiled again only for a case with flags of its own, which apply to it too.
workload-libraries: $(language_fd)/calls $(if $(case.build),,$(language_fd)/classes)

$(language_fd)/classes:
	rm -rf $@.new && mkdir $@.new
	archive=()
	[ ! -f "$(java_home)/lib/server/classes.jsa" ] || archive=(-J-XX:ArchiveClassesAtExit=$(javac_archive))
	$(javac) "$${archive[@]}" -d $@.new $(library_sources) >/dev/null
	mv -T $@.new $@

$(language_fd)/calls:
	rm -rf $@.new && mkdir $@.new
	$(javac) -d $@.new "$$language"/calls/*.java
	mv -T $@.new $@

program:
	[[ $$output != *:* ]] || $(call fail,$$output: a Java class path cannot hold a colon)
	mkdir "$$out.files"
	$(if $(case.build),,cp -r "$$language_folder"/classes/* "$$out.files")
	archive=()
	[ ! -f $(javac_archive) ] || archive=(-J-XX:SharedArchiveFile=$(javac_archive))
	$(javac) "$${archive[@]}" -d "$$out.files" $(or $(call directive,build),-cp "$$out.files") \
		"$$source" $(further_sources) $(if $(case.build),$(library_sources))
	plain=($(plain_frames)) logged=($(logged_output))
	java=("$(java_home)/bin/java" -XX:+UseSerialGC -XX:-UsePerfData -XX:CompileCommand=quiet)
	java+=($(or $(call directive,jvm),$(plain_frames)) "-Dflametest.case=$$id")
	$(call list_calls,env -u JAVA_TOOL_OPTIONS "$${java[0]}" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
		-XX:-UsePerfData -cp "$$language_folder/calls" Calls "$$out.files" "$${java[@]}")
	cat >"$$out" <<END
	#!/bin/sh
	case \$$0 in /*) program=\$$0 ;; *) program=\$$PWD/\$$0 ;; esac
	exec $${java[*]@Q} "-Dflametest.program=\$$program" -cp "\$$program.files" Main "\$$@"
	END
