$(BUILD)/tests/c/test_random: $(BUILD)/tests/c/generator.o
