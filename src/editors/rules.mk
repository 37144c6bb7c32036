# Colours for Vim and VS Code. The files here are patterns, and words.c fills them with the lexers' own words.

VIMDIR ?= $(PREFIX)/share/vim/vimfiles
EDITORS = $(BUILD)/editors
VIM_FILES = $(patsubst src/editors/vim/%,%,$(wildcard src/editors/vim/*/*.vim))
VSCODE_FILES = $(patsubst src/editors/vscode/%,%,$(wildcard src/editors/vscode/extension/* src/editors/vscode/*.vsixmanifest))
VSIX = $(BUILD)/algol60.vsix
PACKAGES += zip

.PHONY: editors

editors: $(VIM_FILES:%=$(EDITORS)/vim/%) $(VSIX)

$(EDITORS)/words: $(call objects,editors) $(CORE_OBJECTS)
	@mkdir -p $(@D)
	$(call brief,LINK) $(LINK) $^ $(CORE_LIBS) $(LDLIBS) -o $@

$(EDITORS)/words.sed: $(EDITORS)/words include/algol60.h
	$(call brief,GEN) { $< && echo 's/@version@/$(VERSION)/g'; } > $@

$(VIM_FILES:%=$(EDITORS)/vim/%) $(VSCODE_FILES:%=$(EDITORS)/vscode/%): $(EDITORS)/%: src/editors/% $(EDITORS)/words.sed
	@mkdir -p $(@D)
	$(QUIET)sed -f $(EDITORS)/words.sed $< > $@

# An extension of VS Code is a zip file.
$(VSIX): $(VSCODE_FILES:%=$(EDITORS)/vscode/%) src/editors/vscode/content-types.xml
	$(QUIET)rm -f $@ && cp src/editors/vscode/content-types.xml '$(EDITORS)/vscode/[Content_Types].xml'
	$(call brief,ZIP) (cd $(EDITORS)/vscode && zip -q -X -nw $(abspath $@) '[Content_Types].xml' $(VSCODE_FILES))

# "make" alone does not build them, because a cross compiler's programs cannot run here.
install::
	$(if $(wildcard $(VSIX)),$(call install_file,$(VSIX),"$(DESTDIR)$(DOCDIR)/algol60.vsix"))
	$(foreach file,$(wildcard $(VIM_FILES:%=$(EDITORS)/vim/%)), \
	    $(call install_file,$(file),"$(DESTDIR)$(VIMDIR)/$(file:$(EDITORS)/vim/%=%)"))

uninstall::
	rm -f "$(DESTDIR)$(DOCDIR)/algol60.vsix" $(foreach file,$(VIM_FILES),"$(DESTDIR)$(VIMDIR)/$(file)")
	$(remove_documents_folder)
