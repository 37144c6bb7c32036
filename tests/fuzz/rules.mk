# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS. It needs clang.
# The corpus grows from run to run, and a finding is saved as a file, both under $(BUILD)/fuzz.

FUZZ_SECONDS ?= 600
# 0 takes a new seed for each run. With another, a run on the same code tries much the same inputs.
FUZZ_SEED ?= 0
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_CFLAGS = -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZERS = parse run repl pascal c

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)

fuzz: $(FUZZERS:%=fuzz-%)

# One make builds them all, because they share their objects.
fuzzers:
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(FUZZERS:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	mkdir -p $(FUZZ_BUILD)/corpus-$*
	find examples tests \( -name '*.alg' -o -name '*.pas' -o -path '*/c/*.c' -o -name '*.test' \) -exec cp {} $(FUZZ_BUILD)/corpus-$* \;
	$(FUZZ_BUILD)/tests/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) -max_len=4096 -timeout=60 \
	    -dict=tests/fuzz/words.dict -artifact_prefix=$(FUZZ_BUILD)/ $(FUZZ_BUILD)/corpus-$*

$(FUZZERS:%=$(BUILD)/tests/fuzz/fuzz_%): %: %.o $(call objects,repl) $(VIEW_OBJECTS) $(CORE_OBJECTS)
	$(call brief,LINK) $(LINK) -fsanitize=fuzzer $^ $(CLI_LIBS) $(LDLIBS) -o $@
