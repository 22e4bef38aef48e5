# The interpreters that builds.txt names in its flags. Each is linked once, from host.c and the
# tool's libpython, and proves that it is what its name says.
learn_about_python = eval "$$("$$tool" -S "$$language/builds/describe.py")"
link_host = $(compile) "-I$$headers" "-DFT_PYTHON_HOME=\"$$home\"" -o "$(or $1,$$host)" "$$language/builds/host.c"
# The offset of each in the file.
code_segments = readelf -lW $1 | awk '$$1 == "LOAD" && /R E/ { print $$2 }'
has_socket_built_in = "$$tool" -S -c 'import sys; sys.exit("_socket" not in sys.builtin_module_names)'
needs_libpython = readelf -d "$$host" | grep 'NEEDED.*libpython'

# An application with a name that says nothing of Python.
name.embedded := bookkeeper
define link.embedded
$(link_host) -DFT_APPLICATION "$$shared" "-Wl,-rpath,$${shared%/*}"
$(call prove,$(needs_libpython),does not load libpython)
endef

# Its code starts inside a page. The text of its version ends its .bss, so that a search for it
# does not make up for addresses that are a little too low.
define link.lld
cp "$$archive" "$$work/libpython.a" && ar m "$$work/libpython.a" getversion.o
$(link_host) -fuse-ld=lld -Wl,-E,--whole-archive "$$work/libpython.a" -Wl,--no-whole-archive $$libraries
$(call prove,$(call code_segments,"$$host") | grep -v '000$$',has code that starts with a page)
endef

# Some of libpython's code is far from the rest, and a page of it is mapped twice.
define link.segments
echo 'SECTIONS { .text.cold 0x4000000 : { *(.text.unlikely .text.unlikely.*) } } INSERT BEFORE .text;' >"$$work/cold.ld"
$(compiler) -shared -o "$$folder/$$soname" "-Wl,-soname,$$soname,-T,$$work/cold.ld" \
	-Wl,--whole-archive "$$archive" -Wl,--no-whole-archive $$libraries
offsets=($$($(call code_segments,"$$folder/$$soname")))
$(call prove,[ $${#offsets[@]} -gt 1 ],has a libpython with one code segment)
$(call link_host,$$folder/host.so) -shared -fPIC "$$folder/$$soname" '-Wl,-rpath,$$ORIGIN'
$(compile) "-DFT_LIBPYTHON=\"$$soname\"" "-DFT_CODE_OFFSET=$${offsets[-1]}" -o "$$host" \
	"$$language/builds/loader.c" -ldl
endef

# The linker warns of each function of glibc that would load a library.
define link.static
$(link_host) -static "$$archive" $$libraries 2>"$$work/warnings" || { cat "$$work/warnings" >&2 && exit 1; }
$(call prove,! readelf -ld "$$host" | grep -E 'INTERP|NEEDED',is not static)
endef

ifneq ($(own_flags),)
host_name := $(or $(name.$(own_flags)),python3)
input := $(if $(filter embedded,$(own_flags)),shared,archive)

define need_for_own_build
$(learn_about_python)
[[ -n $$headers && -n $$$(input) ]] ||
	lacks "$$tool has no headers, or no libpython to link$(if $(own_packages),: install $(own_packages))"
$(if $(filter lld,$(own_flags)),type -P ld.lld >/dev/null || lacks 'it needs ld.lld: install lld')
$(if $(filter static,$(own_flags)),$(if $(filter %.so,$(parts)),\
	lacks 'a static interpreter cannot load a library'))
$(if $(filter static,$(own_flags)),$(has_socket_built_in) ||\
	lacks "a static interpreter cannot load the extensions that $$tool has for its standard library")
[[ $$output != *[[:space:]]* && $${#output} -lt 230 ]] ||
	lacks "the path of an interpreter must be short, and hold no space: $$output"
endef

workload-libraries: $(language_fd)/$(own_flags)

$(language_fd)/$(own_flags):
	$(learn_about_python)
	folder=$$language_folder/$(@F).new host=$$language_folder/$(@F).new/$(host_name)
	rm -rf "$$folder" && mkdir "$$folder"
	$(link.$(own_flags))
	mv -T "$$folder" $@

define take_own_interpreter
cp -l "$$language_folder/$(own_flags)"/* "$$out.files" 2>/dev/null ||
	cp "$$language_folder/$(own_flags)"/* "$$out.files"
interpreter=$$output.files/$(host_name)
endef
endif
