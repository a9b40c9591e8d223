# The npm package and the playground. The C compiler comes from npm, so they need only Node.

.PHONY: js playground test-js test-js-checkout test-js-git bench-js

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || scripts/need nodejs npm
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' || \
		{ echo "This needs Node 20 or later, not $$(node --version)."; exit 1; }
	npm ci --no-audit --no-fund --ignore-scripts

js: node_modules/.package-lock.json
	npm run --silent build

playground: js
	npm run --silent playground -- $(BUILD)/playground

# A git install fetches the tools and builds again, so it runs beside the rest.
test-js:
	$(MAKE) -j $(JOBS) --output-sync=line test-js-checkout test-js-git

test-js-checkout: js
	@test -n "$$CHROMIUM" || command -v chromium >/dev/null || scripts/need chromium
	@command -v cc >/dev/null || scripts/need gcc libc6-dev
	npm run --silent lint
	SHARED=$(abspath $(SHARED)) npm test
	npm run --silent test:browser
	npm run --silent test:tarball

test-js-git: js
	npm run --silent test:git

bench-js: js
	npm run --silent bench
