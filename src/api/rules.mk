# The library, and what is installed beside the program: header, pkg-config file and bash completion.

# The compiler knows which tools belong to it, so a cross compiler needs only CC.
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
ifeq ($(origin AR),default)
AR = $(shell $(CC) -print-prog-name=ar)
endif

# A partial link must not add the run-time library of a sanitizer or of coverage.
PARTIAL_LINK = $(CC) $(filter-out -fsanitize% -fprofile% --coverage,$(CFLAGS)) \
    $(filter -fuse-ld=% -flto% -m32 -m64,$(LDFLAGS)) -r -nostdlib $(FINISH_LTO)
# Under -flto, gcc keeps its intermediate code, in which objcopy cannot hide a name. This option asks for machine code.
# clang always gives machine code, and rejects the option.
FINISH_LTO = $(shell $(CC) -flinker-output=nolto-rel -E - </dev/null >/dev/null 2>&1 && echo -flinker-output=nolto-rel)

all: $(BUILD)/libalgol60.a

# The objects are first linked into one, so that every name except the public ones can be made local.
# Section groups are removed, because the final link could discard a group that a local name needs (on 32-bit x86).
$(BUILD)/libalgol60.o: $(call objects,api) $(CORE_OBJECTS)
	$(call brief,LINK) $(PARTIAL_LINK) $^ -o $@
	$(QUIET)$(OBJCOPY) --remove-section=.group --wildcard --keep-global-symbol='algol60_*' $@

$(BUILD)/libalgol60.a: $(BUILD)/libalgol60.o
	$(call brief,AR) $(AR) rcs $@ $<

for_sed = $(subst &,\&,$(subst |,\|,$1))

install:: all
	$(call install_file,$(BUILD)/libalgol60.a,"$(DESTDIR)$(LIBDIR)/libalgol60.a")
	$(call install_file,include/algol60.h,"$(DESTDIR)$(INCLUDEDIR)/algol60.h")
	$(call install_file,src/api/completion.bash,"$(DESTDIR)$(COMPLETIONDIR)/algol60")
	$(call install_file,src/api/algol60.pc.in,"$(DESTDIR)$(LIBDIR)/pkgconfig/algol60.pc")
	$(QUIET)sed -i -e "s|@LIBDIR@|$(call for_sed,$(LIBDIR))|; s|@INCLUDEDIR@|$(call for_sed,$(INCLUDEDIR))|" \
	    -e 's|@VERSION@|$(VERSION)|; s|@LIBS@|$(CORE_LIBS)|' "$(DESTDIR)$(LIBDIR)/pkgconfig/algol60.pc"

uninstall::
	rm -f "$(DESTDIR)$(LIBDIR)/libalgol60.a" "$(DESTDIR)$(LIBDIR)/pkgconfig/algol60.pc" \
	    "$(DESTDIR)$(INCLUDEDIR)/algol60.h" "$(DESTDIR)$(COMPLETIONDIR)/algol60"
