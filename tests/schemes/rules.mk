$(BUILD)/tests/schemes/test_same_output: $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/generator/test_%,$(wildcard tests/generator/*.c)))
