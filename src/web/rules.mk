# The playground: the algol60 command in WebAssembly, inside one HTML file. Plain "make" needs none of its tools.

WEB = $(BUILD)/web
EMCC ?= emcc
WEB_CFLAGS ?= -O2
WEB_LIBRARIES = $(WEB)/libraries
WEB_TOOLS = src/web/node_modules/.package-lock.json
AFTER_WEB_DEPS = $(filter deps-playground,$(MAKECMDGOALS))

# Debian's Emscripten needs Debian's Node modules, also when Node itself comes from elsewhere.
WEB_CC = NODE_PATH=/usr/share/nodejs $(EMCC) $(WEB_CFLAGS) -sSUPPORT_LONGJMP=wasm
WEB_INCLUDES = -isystem $(WEB_LIBRARIES)/jansson/src -isystem $(WEB_LIBRARIES)/utf8proc

# The page is the terminal, so src/web/line_editor.c stands in for readline. A browser runs only the plain tree.
NATIVE_ONLY = $(addprefix $(BUILD)/src/,platform/$(PLATFORM).o cli/line_editor.o cli/history.o cli/editor.o) $(call objects,eval/fast)
WEB_PARTS = $(patsubst $(BUILD)/%.o,%,$(filter-out $(NATIVE_ONLY),$(CORE_OBJECTS) $(VIEW_OBJECTS) $(CLI_OBJECTS) $(call objects,web)))

# Emscripten takes as long to start as to compile a file. So one command compiles a whole folder, into one object.
FOLDER_OBJECTS = $(patsubst %,$(WEB)/%folder.o,$(sort $(dir $(BROWSER_ONLY) $(WEB_PARTS))))
WEB_OBJECTS = $(FOLDER_OBJECTS) $(WEB)/jansson.o $(WEB)/utf8proc.o

.PHONY: playground deps-playground

playground: $(BUILD)/algol60.html

deps-playground:
	@sh .ci/packages emscripten xz-utils $(if $(shell command -v npm),,npm)

$(WEB_TOOLS): src/web/package.json src/web/package-lock.json | $(AFTER_WEB_DEPS)
	$(call brief,NPM,src/web) cd src/web && npm ci --ignore-scripts --no-audit --no-fund --silent

$(WEB_LIBRARIES)/jansson/src/jansson_config.h: | $(AFTER_WEB_DEPS)
	$(call brief,FETCH,"jansson utf8proc") sh src/web/fetch-source.sh $(WEB_LIBRARIES) jansson utf8proc
	$(QUIET)touch $(@D)/jansson_private_config.h
	$(QUIET)sed -e 's/@json_inline@/inline/; s/@json_have_long_long@/1/; s/@json_[a-z_]*@/0/' $@.in > $@

$(WEB_OBJECTS): | $(WEB_LIBRARIES)/jansson/src/jansson_config.h

$(WEB)/jansson.o:
	$(call brief,EMCC,jansson) $(WEB_CC) -w -r -DHAVE_STDINT_H -DHAVE_UNISTD_H $(WEB_INCLUDES) $(WEB_LIBRARIES)/jansson/src/*.c -o $@

$(WEB)/utf8proc.o:
	$(call brief,EMCC,utf8proc) $(WEB_CC) -w -DUTF8PROC_STATIC -c $(WEB_LIBRARIES)/utf8proc/utf8proc.c -o $@

# A C file that is not among the sources is one that the build itself writes.
$(foreach file,$(BROWSER_ONLY) $(WEB_PARTS:%=%.c),$(eval $(WEB)/$(dir $(file))folder.o: $(or $(wildcard $(file)),$(BUILD)/$(file))))

$(FOLDER_OBJECTS): $(WEB)/%/folder.o: $(filter-out tests/%,$(HEADERS))
	@mkdir -p $(@D)
	$(call brief,EMCC,$*) $(WEB_CC) $(STANDARD) $(WARNINGS) $(WEB_INCLUDES) -ffp-contract=off -r $(filter %.c,$^) -o $@

$(WEB)/algol60.js: $(WEB_OBJECTS) src/web/worker/imports.js
	$(call brief,LINK) $(WEB_CC) $(WEB_OBJECTS) -o $@ --js-library src/web/worker/imports.js --memory-init-file 0 \
	    -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=1MB -sMODULARIZE=1 -sEXPORT_NAME=createModule -sENVIRONMENT=worker \
	    -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,allocateUTF8 \
	    -sEXPORTED_FUNCTIONS=_main,_web_check,_web_record,_web_exercise,_web_words,_web_options,_web_sources,_web_idle,_web_complete,_malloc,_fflush,_raise

$(BUILD)/algol60.html: $(WEB)/algol60.js $(WEB_TOOLS) $(wildcard src/web/*.* src/web/page/* src/web/worker/* src/view/page/* examples/*.* examples/*/*)
	$(call brief,GEN) node src/web/bundle.js $(WEB) $@

install::
	$(if $(wildcard $(BUILD)/algol60.html),$(call install_file,$(BUILD)/algol60.html,"$(DESTDIR)$(DOCDIR)/algol60.html"))

uninstall::
	rm -f "$(DESTDIR)$(DOCDIR)/algol60.html"
	$(QUIET)rmdir "$(DESTDIR)$(DOCDIR)" 2>/dev/null || true
