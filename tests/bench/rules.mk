ROUNDS ?= 5

$(BUILD)/tests/bench/bench: $(BUILD)/tests/bench/bench.o
	$(call brief,LINK) $(LINK) $^ -lm -o $@

.PHONY: bench
bench: $(BUILD)/tests/bench/bench $(BUILD)/algol60
	@$< $(BUILD)/algol60 $(ROUNDS) $(sort $(wildcard tests/bench/*.alg))
	@echo
	@$< $(BUILD)/algol60 $(ROUNDS) $(sort $(wildcard tests/bench/classic/*.alg))
	@echo
	@$< $(BUILD)/algol60 $(ROUNDS) $(sort $(wildcard tests/bench/heap/*.alg))
