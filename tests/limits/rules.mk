# The command once more, with a malloc that test_starved can make fail.
$(BUILD)/tests/limits/starved: $(BUILD)/tests/limits/starve.o $(CLI_OBJECTS) $(VIEW_OBJECTS) $(CORE_OBJECTS)
	$(call brief,LINK) $(LINK) -Wl,--wrap=malloc $^ $(CLI_LIBS) $(LDLIBS) -o $@

$(BUILD)/tests/limits/test_starved: | $(BUILD)/tests/limits/starved

$(BUILD)/tests/limits/test_clock: private override LDFLAGS += -Wl,--wrap=clock_gettime
