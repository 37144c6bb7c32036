# make            build the program and the library       make install     into $(DESTDIR)$(PREFIX)
# make deps       install the missing Debian packages     make uninstall
# make demo       compare the parameter modes             make dist        pack the sources
# make test       run the tests; -j runs several          make lint        format, analysis and warnings
# make sanitize   the tests under ASan and UBSan          make format      lay out the C files
# make coverage   the lines that the tests reach          make clean
# make bench      time the benchmarks                     make fuzz        run the fuzzers
# make deb        build a Debian package                  make editors     colours for Vim and VS Code
# make deps-playground playground    build $(BUILD)/algol60.html, which runs in a browser
#
# "make check" is another name for "make test". "make V=1" shows each command in full.
# Everything that is built goes under $(BUILD). A folder adds targets of its own in its rules.mk.

BUILD ?= build
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/algol60
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

# In PREFIX=~/.local, zsh and sh do not replace the ~ with the home folder. So it is done here.
$(foreach folder,BUILD DESTDIR PREFIX BINDIR MANDIR DOCDIR LIBDIR INCLUDEDIR COMPLETIONDIR, \
    $(if $(filter ~ ~/%,$(firstword $($(folder)))), \
        $(eval override $(folder) := $$(HOME)$$(patsubst ~%,%,$$($(folder))))))

VERSION := $(shell sed -n 's/.*define ALGOL60_VERSION "\(.*\)"/\1/p' include/algol60.h)

CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wmissing-prototypes -Wformat=2
STANDARD = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -Isrc -Iinclude
COMPILE = $(CC) $(STANDARD) $(WARNINGS) -pthread -fno-math-errno -ffp-contract=off -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
# A program that is not position-independent starts sooner, because the sanitizers' large tables need no relocation.
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -fno-pie

PACKAGES = gcc libc6-dev libreadline-dev libutf8proc-dev libjansson-dev libcmocka-dev
CORE_LIBS = -lutf8proc -lm -pthread
CLI_LIBS = -lreadline -ljansson $(CORE_LIBS)

PLATFORM = posix
objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1:%=src/%/*.c)))
CORE_OBJECTS = $(BUILD)/src/platform/$(PLATFORM).o $(call objects,base program machine machine/* eval eval/* lang lang/* lang/*/* session)
VIEW_OBJECTS = $(call objects,debug view view/*)
CLI_OBJECTS = $(call objects,cli repl)

SUPPORT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))

# Only Emscripten can compile the browser's platform; see src/web/rules.mk.
BROWSER_ONLY = src/platform/browser.c
SOURCE_FOLDERS = src/* src/*/* src/lang/*/*
C_FILES = $(filter-out $(BROWSER_ONLY),$(wildcard $(SOURCE_FOLDERS:%=%/*.c) tests/*/*.c examples/*.c))
HEADERS = $(wildcard include/*.h $(SOURCE_FOLDERS:%=%/*.h) tests/*/*.h)
SCRIPTS = $(wildcard .ci/* src/*/*.sh src/*/*.bash tests/*/*.sh examples/*.sh)
MANUALS = $(wildcard man/*.[1-9] man/*/*.[1-9])
EXAMPLES = $(wildcard examples/*.* examples/*/*.* examples/*/*/*.*)
DOCUMENTS = $(wildcard README.md CHANGES) $(EXAMPLES)

# A command that starts with $(call brief,WORD) prints the word and its target, and not its own text.
# A command that starts with $(QUIET) prints nothing. Under V=1 both print their text.
ifeq ($(filter-out 0,$(V)),)
QUIET = @
brief = @$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,printf '  %-7s %s\n' $1 $(or $2,$@);)
endif

.PHONY: all deps demo test test-programs check sanitize coverage lint format install uninstall dist clean
.DELETE_ON_ERROR:

all: $(BUILD)/algol60

# Building

# In "make -j deps test", nothing may be compiled until the packages are there.
AFTER_DEPS = $(filter deps,$(MAKECMDGOALS))

deps:
	@sh .ci/packages $(PACKAGES)

$(BUILD)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(call brief,CC,$<) $(COMPILE) -c $< -o $@

$(BUILD)/algol60: $(CLI_OBJECTS) $(VIEW_OBJECTS) $(CORE_OBJECTS)
	$(call brief,LINK) $(LINK) $^ $(CLI_LIBS) $(LDLIBS) -o $@

demo: $(BUILD)/algol60
	$(BUILD)/algol60 --compare examples/passing/1-sum-and-alias.alg

clean:
	rm -rf $(BUILD)

# Testing

$(BUILD)/tests/%.o: STANDARD += -Itests

# Most tests only run the command. From an archive they take nothing, so they are linked quickly.
INTERNALS = $(BUILD)/tests/internals.a

$(INTERNALS): $(VIEW_OBJECTS) $(CORE_OBJECTS)
	@mkdir -p $(@D); rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

$(TESTS): %: %.o $(SUPPORT_OBJECTS) $(INTERNALS)
	$(call brief,LINK) $(LINK) $(filter %.o,$^) $(filter %.a,$^) -lcmocka $(CLI_LIBS) $(LDLIBS) -o $@

# Each test program is a target of its own, so that "make -j test" runs them side by side.
# If one fails, it leaves a mark, and the others still run.
TEST_RUNS = $(TESTS:%=%.run)
.PHONY: $(TEST_RUNS)

$(TEST_RUNS): %.run: % $(BUILD)/algol60
	@rm -f $*.failed; ALGOL60=$(abspath $(BUILD))/algol60 $* </dev/null >$*.log 2>&1 || touch $*.failed; cat $*.log

test-programs: $(TEST_RUNS)
	@failed=; for test in $(TESTS); do [ ! -e $$test.failed ] || failed="$$failed $$test"; done; \
	    if [ -n "$$failed" ]; then echo "Failed:$$failed"; exit 1; fi

test: all test-programs

check: test

# Of a long series of runs, the sanitizers get one in SAMPLE; see tests/support/sweep.h. SAMPLE=1 makes them all.
# A prime does not fall in step with a test's own cycle of options.
SAMPLE ?= 11

# A sanitizer's usual exit status, 1, would pass for a program's fault. A small quarantine saves page faults.
sanitize: | $(AFTER_DEPS)
	SAMPLE=$(SAMPLE) ASAN_OPTIONS=exitcode=99:quarantine_size_mb=16 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	    $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-Og -g1 $(SANITIZERS)' LDFLAGS='$(LDFLAGS) -no-pie' test-programs

coverage: | $(AFTER_DEPS)
	[ ! -d $(BUILD)/coverage ] || find $(BUILD)/coverage -name "*.gcda" -delete
	$(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-Og --coverage' test-programs
	@gcov --no-output $$(find $(BUILD)/coverage/src -name "*.gcno" | sort) | awk -v least=90 -f tests/support/coverage.awk

# Linting

TIDIED = $(C_FILES:%=tidy/%)
.PHONY: lint-format lint-scripts lint-manuals every-object $(TIDIED)

lint: lint-format lint-scripts lint-manuals $(TIDIED)

format:
	clang-format -i $(C_FILES) $(BROWSER_ONLY) $(HEADERS)

lint-format:
	clang-format --dry-run --Werror $(C_FILES) $(BROWSER_ONLY) $(HEADERS)

lint-scripts:
	shellcheck $(SCRIPTS)

# Which other manuals are installed is no fault of ours. mandoc's rules of style are only for English.
# Each page gets its own run, because in a long report mandoc's two streams cut each other's lines.
lint-manuals:
	! { for page in man/*.[1-9]; do mandoc -Tlint $$page; done; mandoc -Tlint -Wwarning man/*/*.[1-9]; } 2>&1 | \
	    grep -v -e 'referenced manual not found' -e 'outdated mandoc.db'

# With CFLAGS='-O2 -Werror' this finds gcc's warnings, since some of them come from its optimiser.
every-object: $(C_FILES:%.c=$(BUILD)/%.o)

# How far the analyser follows the paths of one function. Its own default, 225000, takes ten times as long.
TIDY_STEPS ?= 5000

# This reports the warnings of clang too.
$(TIDIED): tidy/%:
	$(call brief,TIDY,$*) clang-tidy --quiet $* -- $(STANDARD) -Itests $(WARNINGS) -Werror $(CPPFLAGS) \
	    -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STEPS)

# Installing and packing

installed_manual = "$(DESTDIR)$(MANDIR)/$(patsubst man/%,%,$(dir $1))man$(subst .,,$(suffix $1))/$(notdir $1)"

define install_file
	@mkdir -p "$$(dirname $2)"
	$(call brief,INSTALL,$2) install -m 644 $1 $2

endef

# The sources and the pages of the manual are not in DOCDIR, so a link to them becomes plain text.
UNLINK = s:\[([^]]*)\]\((\.\./)*(man|src|tests|include)/[^)]*\):\1:g
define install_document
	$(call install_file,$1,"$(DESTDIR)$(DOCDIR)/$1")
	$(if $(filter %.md,$1),@sed -i -E '$(UNLINK)' "$(DESTDIR)$(DOCDIR)/$1")

endef

# Each part of "make uninstall" ends with this. The folder goes when the last of them has emptied it.
remove_documents_folder = @rmdir "$(DESTDIR)$(DOCDIR)" 2>/dev/null || true

install:: all
	@mkdir -p "$(DESTDIR)$(BINDIR)"
	$(call brief,INSTALL,"$(DESTDIR)$(BINDIR)/algol60") install -m 755 $(BUILD)/algol60 "$(DESTDIR)$(BINDIR)/algol60"
	$(foreach file,$(MANUALS),$(call install_file,$(file),$(call installed_manual,$(file))))
	$(foreach file,$(DOCUMENTS),$(call install_document,$(file)))

uninstall::
	rm -f "$(DESTDIR)$(BINDIR)/algol60" $(foreach file,$(MANUALS),$(call installed_manual,$(file)))
	$(QUIET)rm -f $(foreach file,$(DOCUMENTS),"$(DESTDIR)$(DOCDIR)/$(file)")
	@[ ! -d "$(DESTDIR)$(DOCDIR)/examples" ] || find "$(DESTDIR)$(DOCDIR)/examples" -type d -empty -delete
	$(remove_documents_folder)

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file=$(BUILD)/algol60-$(VERSION).tar.gz --transform='s,^,algol60-$(VERSION)/,' \
	    --sort=name --owner=0 --group=0 --numeric-owner --exclude=node_modules \
	    $(wildcard Makefile README.md CHANGES src include tests examples man .ci .clang-* .gitattributes .gitignore)

include $(wildcard src/*/rules.mk tests/*/rules.mk)
-include $(wildcard $(BUILD)/examples/*.d $(SOURCE_FOLDERS:%=$(BUILD)/%/*.d) $(BUILD)/tests/*/*.d)
