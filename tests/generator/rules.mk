GENERATOR_OBJECTS = $(addprefix $(BUILD)/tests/generator/,generator.o grammar.o objects.o)

$(BUILD)/tests/generator/test_agreement: $(GENERATOR_OBJECTS)
