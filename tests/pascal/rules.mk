$(BUILD)/tests/pascal/test_random: $(BUILD)/tests/pascal/generator.o
