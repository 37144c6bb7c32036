# The page, with its styles and scripts inside, becomes a C array (see view/assets.h). So the program needs no other file.

PAGE = src/view/page
ASSETS = $(BUILD)/src/view/assets

# $(call c_string,NAME,FILE) prints a definition of NAME as the file's bytes and a NUL.
c_string = echo 'const unsigned char $(1)[] = {' && od -An -v -tu1 $(2) | sed 's/[0-9][0-9]*/&,/g' && echo '0};'

$(ASSETS).html: src/view/inline.awk $(wildcard $(PAGE)/*)
	@mkdir -p $(@D)
	$(call brief,GEN) awk -v folder=$(PAGE) -f src/view/inline.awk $(PAGE)/page.html > $@

$(ASSETS).c: $(ASSETS).html
	$(call brief,GEN) { echo '#include "view/assets.h"' && $(call c_string,asset_page,$<); } > $@

$(ASSETS).o: $(ASSETS).c | $(AFTER_DEPS)
	$(call brief,CC,$<) $(COMPILE) -c $< -o $@

VIEW_OBJECTS += $(ASSETS).o
$(BUILD)/algol60 $(INTERNALS): $(ASSETS).o
