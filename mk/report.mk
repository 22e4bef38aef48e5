# The report's page is built into flametest: its template, its styles and its scripts, in order.
PAGE := harness/report/page
PAGE_BYTES := $(BUILD)/gen/harness/report/page

$(PAGE_BYTES).html.inc: $(PAGE)/page.html
$(PAGE_BYTES).css.inc: $(patsubst %,$(PAGE)/%.css,base overview matrix details)
$(PAGE_BYTES).js.inc: $(patsubst %,$(PAGE)/%.js,parts view scores changes overview matrix flame checks details main)

$(PAGE_BYTES).%.inc:
	@mkdir -p $(@D)
	$(call say,EMBED,$@) { od -An -v -tu1 $^ && echo 0; } | sed 's/[0-9]\+/&,/g' > $@

$(call objects,harness/report/render_html.c): $(patsubst %,$(PAGE_BYTES).%.inc,html css js)
