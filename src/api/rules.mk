# The library, and what is installed beside the program: header, pkg-config file and bash completion.

LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
OBJCOPY ?= objcopy

all: $(BUILD)/libalgol60.a

# Linked into one object first, so that every name but the public ones can be made local.
$(BUILD)/libalgol60.o: $(call objects,api) $(CORE_OBJECTS)
	$(LD) -r $^ -o $@
	$(OBJCOPY) --wildcard --keep-global-symbol='algol60_*' $@

$(BUILD)/libalgol60.a: $(BUILD)/libalgol60.o
	$(AR) rcs $@ $<

install:: all
	$(call install_file,$(BUILD)/libalgol60.a,"$(DESTDIR)$(LIBDIR)/libalgol60.a")
	$(call install_file,include/algol60.h,"$(DESTDIR)$(INCLUDEDIR)/algol60.h")
	$(call install_file,src/api/completion.bash,"$(DESTDIR)$(COMPLETIONDIR)/algol60")
	$(call install_file,src/api/algol60.pc.in,"$(DESTDIR)$(LIBDIR)/pkgconfig/algol60.pc")
	sed -i -e 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(CORE_LIBS)|' \
	    "$(DESTDIR)$(LIBDIR)/pkgconfig/algol60.pc"

uninstall::
	rm -f "$(DESTDIR)$(LIBDIR)/libalgol60.a" "$(DESTDIR)$(LIBDIR)/pkgconfig/algol60.pc" \
	    "$(DESTDIR)$(INCLUDEDIR)/algol60.h" "$(DESTDIR)$(COMPLETIONDIR)/algol60"
