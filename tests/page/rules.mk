# These two targets need Node.js and npm, and test-page needs chromium-headless-shell or chromium on PATH.
# "make test" needs none of them.

PAGE_TOOLS = tests/page/node_modules/.package-lock.json

.PHONY: test-page lint-page

$(PAGE_TOOLS): tests/page/package.json tests/page/package-lock.json
	cd tests/page && npm ci --ignore-scripts --no-audit --no-fund

test-page: $(BUILD)/algol60 $(PAGE_TOOLS)
	SAMPLE=$(SAMPLE) ALGOL60=$(abspath $(BUILD))/algol60 node --test $(wildcard tests/page/*.test.js)

lint-page: $(PAGE_TOOLS)
	tests/page/node_modules/.bin/eslint --config tests/page/eslint.config.js --max-warnings 0 src/view/page tests/page tests/editors
	tests/page/node_modules/.bin/tsc --project tests/page
