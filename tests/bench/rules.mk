ROUNDS ?= 3
# The folders of tests/bench to run; "." is the main set.
SETS ?= . classic heap untuned

$(BUILD)/tests/bench/bench: $(BUILD)/tests/bench/bench.o
	$(call brief,LINK) $(LINK) $^ -lm -o $@

.PHONY: bench
bench: $(BUILD)/tests/bench/bench $(BUILD)/algol60
	@for set in $(SETS); do echo; echo "tests/bench/$$set"; $< $(BUILD)/algol60 $(ROUNDS) tests/bench/$$set/*.alg || exit; done
