# Any program can be a workload: this script execs one that speaks the protocol by itself.
program:
	$(gather_files)
	script=.files/$${source##*/}
	chmod +x "$$out$$script"
	cat >"$$out" <<END
	#!/bin/sh
	FT_CASE=$${id@Q} exec "\$$0"$${script@Q} "\$$@"
	END
