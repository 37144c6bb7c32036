ROUNDS ?= 5
# The folders of tests/bench to run; "." is the main set.
SETS ?= . pascal c classic heap untuned untuned/pascal untuned/c
FPC ?= fpc

bench_programs = $(filter-out %/bench.c,$(wildcard $(addprefix tests/bench/$1/*.,alg pas c)))
COMPILED_BENCHMARKS = $(filter-out %.alg,$(foreach set,$(SETS),$(call bench_programs,$(set))))

$(BUILD)/tests/bench/bench: $(BUILD)/tests/bench/bench.o
	$(call brief,LINK) $(LINK) $^ -lm -o $@

$(BUILD)/peers/%.pas.run: %.pas
	@mkdir -p $(@D)
	$(call brief,FPC,$<) $(FPC) -v0 -l- -Mobjfpc -O2 -Cr -Co -FU$(@D) -o$@ $< >/dev/null

$(BUILD)/peers/%.c.run: %.c
	@mkdir -p $(@D)
	$(call brief,CC,$<) gcc -O2 -ffp-contract=off $< -lm -o $@

.PHONY: bench
bench: $(BUILD)/tests/bench/bench $(BUILD)/algol60 $(COMPILED_BENCHMARKS:%=$(BUILD)/peers/%.run)
	@$(foreach set,$(SETS),echo && echo tests/bench/$(set) && \
	    $< $(BUILD)/algol60 $(BUILD)/peers $(ROUNDS) $(call bench_programs,$(set)) &&) true
