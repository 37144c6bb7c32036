$(BUILD)/tests/quadruples/test_evaluation: $(addprefix $(BUILD)/tests/,quadruples/evaluator.o quadruples/values.o \
    generator/generator.o generator/grammar.o)
