$(BUILD)/tests/schemes/test_same_output: $(GENERATOR_OBJECTS)
