# It needs Vim, unzip, Node.js and npm.

.PHONY: test-editors

$(BUILD)/tests/editors/colours: $(BUILD)/tests/editors/colours.o $(SUPPORT_OBJECTS) $(CORE_OBJECTS)
	$(call brief,LINK) $(LINK) $^ -lcmocka $(CLI_LIBS) $(LDLIBS) -o $@

test-editors: editors $(BUILD)/algol60 $(BUILD)/tests/editors/colours tests/page/node_modules/.package-lock.json
	BUILD=$(abspath $(BUILD)) node --test tests/editors/editors.test.js
