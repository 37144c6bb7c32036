# fuzz         runs each libFuzzer target for FUZZ_SECONDS, on new inputs each time
# check-fuzz   a short run for CI, which has a fixed seed and counts inputs, not seconds
#
# Both need clang. The corpus grows from run to run, and a finding is saved as a file, both under $(FUZZ_BUILD).

FUZZ_SECONDS ?= 600
FUZZ_OPTIONS = -max_total_time=$(FUZZ_SECONDS)
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_CFLAGS = -O1 -fsanitize=fuzzer-no-link
FUZZERS = parse run repl pascal c pl0
# A fuzzer starts from one in FUZZ_SAMPLE of the programs in its language.
FUZZ_SAMPLE = 1

.PHONY: fuzz check-fuzz fuzzers $(FUZZERS:%=fuzz-%)

fuzz: $(FUZZERS:%=fuzz-%)

# For so short a run, optimising would cost more than it saves. Without the tracing of comparisons, which sees
# addresses too, the same code gets the same inputs.
check-fuzz:
	$(MAKE) fuzz FUZZ_BUILD=$(BUILD)/check-fuzz FUZZ_CFLAGS='-O0 -fsanitize-coverage=inline-8bit-counters,pc-table' \
	    FUZZ_SAMPLE='$$(CHECK_SAMPLE)' FUZZ_OPTIONS='-seed=1 -entropic=0 -runs=$$(CHECK_RUNS)'

# Each takes a few seconds. The slow ones would spend them all on the programs that they start from.
CHECK_RUNS = 2000
CHECK_SAMPLE = 1
fuzz-run: CHECK_RUNS = 700
fuzz-repl: CHECK_RUNS = 150
fuzz-run fuzz-repl: CHECK_SAMPLE = $(SAMPLE)

PROGRAMS_TO_MUTATE = -name '*.alg' -o -name '*.test'
fuzz-pascal: PROGRAMS_TO_MUTATE = -name '*.pas'
fuzz-c: PROGRAMS_TO_MUTATE = -path 'examples/*/*.c' -o -path 'tests/c/*/*.c'
fuzz-pl0: PROGRAMS_TO_MUTATE = -name '*.pl0'

# One make builds them all, because they share their objects.
fuzzers:
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS) -g1 $(SANITIZERS)' LDFLAGS='$(LDFLAGS) -no-pie' \
	    $(FUZZERS:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus-$*
	$(QUIET)find examples tests $(PROGRAMS_TO_MUTATE) | LC_ALL=C sort | \
	    awk '(NR - 1) % $(FUZZ_SAMPLE) == 0 { printf "%s%s", comma, $$0; comma = "," }' >$(FUZZ_BUILD)/seeds-$*
	$(FUZZ_BUILD)/tests/fuzz/fuzz_$* $(FUZZ_OPTIONS) -max_len=4096 -timeout=120 -reload=0 -dict=tests/fuzz/words.dict \
	    -seed_inputs=@$(FUZZ_BUILD)/seeds-$* -artifact_prefix=$(FUZZ_BUILD)/ $(FUZZ_BUILD)/corpus-$*

$(FUZZERS:%=$(BUILD)/tests/fuzz/fuzz_%): %: %.o $(call objects,repl) $(VIEW_OBJECTS) $(CORE_OBJECTS)
	$(call brief,LINK) $(LINK) -fsanitize=fuzzer $^ $(CLI_LIBS) $(LDLIBS) -o $@
