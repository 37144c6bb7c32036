$(BUILD)/tests/generator/test_agreement: $(BUILD)/tests/generator/generator.o $(BUILD)/tests/generator/grammar.o
