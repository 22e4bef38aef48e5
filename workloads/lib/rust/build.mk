# The crate "workload", with frame pointers. Further sources in C or C++ are linked in.

# rustup's rustc looks for the toolchains under $HOME, which sudo changes.
define find_toolchains
own_home=$$(getent passwd "$${SUDO_USER:-$$UID}" | cut -d: -f6 || true)
for home in "$${HOME:-}" "$${tool%/.cargo/bin/*}" "$$own_home"; do
    toolchains=("$$home"/.rustup/toolchains/*)
    [[ -n $${RUSTUP_HOME:-} || $${#toolchains[@]} = 0 ]] || export RUSTUP_HOME=$$home/.rustup
done
endef
describe_tool = $(find_toolchains); "$$tool" --version

# Without --out-dir its objects go to the current folder, which builds share.
rustc = "$$tool" --edition 2021 -O -C force-frame-pointers=yes $(if $(WERROR),-Dwarnings) \
	--out-dir "$$work"

workload-libraries: $(c_library) $(language_fd)/libflametest.rlib

$(language_fd)/libflametest.rlib:
	$(find_toolchains)
	$(rustc) --crate-type rlib "$$language/flametest.rs"
	mv "$$work/libflametest.rlib" $@.new && mv $@.new $@

program:
	$(find_toolchains)
	words=($(call directive,build) $(if $(findstring debuginfo=,$(case.build)),,-g))
	$(note_inputs)
	sources=($(further_sources))
	for file in "$${sources[@]}"; do
		[[ $$file != *.rs ]] || continue
		object=$$work/$${file##*/}.o
		$(call compile_as,) -fPIC -c -o "$$object" "$$file" -MMD -MF "$$object.d"
		words+=(-C "link-arg=$$object")
	done
	! $(is_cxx) || words+=(-C link-arg=-lstdc++)
	FT_CASE=$$id $(rustc) --crate-name workload \
		--extern "flametest=$$language_folder/libflametest.rlib" "$${words[@]}" \
		-C "link-arg=$$(realpath $(library))" -C link-arg=-lc \
		--emit "link=$$out,dep-info=$$work/modules.d" "$$source"
	cat "$$work"/*.d >>"$$work/rules"
