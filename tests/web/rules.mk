# These two targets need what "make playground" needs, and test-playground needs Chromium, Firefox and WebKit:
# on Debian, chromium-headless-shell firefox-esr webkit2gtk-driver xvfb xauth.

.PHONY: test-playground lint-playground

test-playground: $(BUILD)/algol60 $(BUILD)/algol60.html $(PAGE_TOOLS)
	ALGOL60=$(abspath $(BUILD))/algol60 PLAYGROUND=$(abspath $(BUILD))/algol60.html WEB=$(abspath $(WEB)) \
	    node --test $(wildcard tests/web/*.test.js)

lint-playground: $(PAGE_TOOLS) $(WEB_TOOLS)
	tests/page/node_modules/.bin/eslint --config tests/page/eslint.config.js --max-warnings 0 src/web tests/web
	tests/page/node_modules/.bin/tsc --project tests/web
