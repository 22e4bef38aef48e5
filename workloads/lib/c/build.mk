# The build names the compiler, and a part is the same sources again.
need_tool :=
part_sources = "$$source" $(further_sources) $(assembly)

workload-libraries: $(c_library)

program:
	sources=($(part_sources))
	$(call link,"$$out",$(call directive,build) $(library))
