# The npm package and the playground. The C compiler comes from npm, so they need only Node.

.PHONY: js playground test-js bench-js

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || scripts/need nodejs npm
	npm ci --ignore-scripts

js: node_modules/.package-lock.json
	npm run --silent build

playground: js
	npm run --silent playground -- $(BUILD)/playground

test-js: js
	@test -n "$$CHROMIUM" || command -v chromium >/dev/null || scripts/need chromium
	@command -v cc >/dev/null || scripts/need gcc libc6-dev
	npm run --silent lint
	SHARED=$(abspath $(SHARED)) npm test
	npm run --silent test:browser
	npm run --silent test:install

bench-js: js
	npm run --silent bench
