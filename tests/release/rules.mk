$(BUILD)/tests/release/test_release: $(BUILD)/libalgol60.a
