$(BUILD)/tests/quadruples/test_evaluation: $(addprefix $(BUILD)/tests/quadruples/,evaluator.o values.o) $(GENERATOR_OBJECTS)
