$(BUILD)/tests/translations/test_translations: | $(TEMPLATE)
