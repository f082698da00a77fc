# The playground. Only these targets need Emscripten, node or a browser.
#
#   make web-deps  installs what they need
#   make web       builds $(BUILD)/web/index.html
#   make serve     shows it on localhost; PORT=8000
#   make web-lint  runs prettier, eslint and tsc; web-format mends what prettier finds
#   make web-test  drives it in Chromium; ONLY=PATTERN runs some of the tests, VERBOSE=1 times them
#
# WEB_BROWSER=firefox runs the same tests in Firefox, and WEB_BROWSER=webkit the tour of the panels in
# WebKit; web-deps takes it too. With SHOTS=FOLDER the tour leaves a screenshot of each panel there.

EMCC ?= emcc
NODE ?= node
NPM ?= npm
PORT ?= 8000
WEB_CFLAGS ?= -O2
WEB_BROWSER ?= chromium
WEB_PACKAGES_chromium = chromium
WEB_PACKAGES_firefox = firefox-esr
WEB_PACKAGES_webkit = webkit2gtk-driver xvfb xauth
WEB_PACKAGES = emscripten nodejs $(WEB_PACKAGES_$(WEB_BROWSER)) $(if $(shell command -v $(NPM)),,npm)

WEB := $(BUILD)/web
WEB_WORK := $(BUILD)/wasm
WEB_MODULES := $(WEB_WORK)/node_modules/.package-lock.json
WEB_AFTER_DEPS := $(AFTER_DEPS) $(if $(filter web-deps,$(MAKECMDGOALS)),web-packages)
WEB_UNASKED = lines solve_lines summary compare merge manual \
	edit trial source names syntax
# These need Jansson or child processes, and nothing that the page asks leads to them.
WEB_LEFT_OUT = runtime/api/data.c runtime/formats/sweep_read.c \
	lang/backend/c/% runtime/session/native_maker.c runtime/session/backend.c \
	$(patsubst %,runtime/system/%.c,compiler toolchain code_cache loader scratch_folder)
WEB_SOURCES := $(filter-out runtime/clients/% $(WEB_LEFT_OUT),$(SOURCES))
WEB_OBJECTS := $(patsubst %.c,$(WEB_WORK)/%.o,$(WEB_SOURCES)) \
	$(patsubst %,$(WEB_WORK)/generated/%.o,parser lexer examples helpers)
WEB_COMPILE = sh $(WEB_WORK)/cc $(LANGUAGE) -isystem $(WEB_WORK)/include $(WARNINGS) \
	$(if $(WERROR),-Werror) $(WEB_CFLAGS) -MMD -MP
WEB_IMPORTS = runtime/clients/web/page/engine/modules.d.ts
WEB_EXPORTS = $(shell sed -n 's/^ *\(_[a-z_]*\).*/\1/p' $(WEB_IMPORTS) | paste -s -d , -)
# The stack lies next to the static data, so an overflow that went unchecked could change an answer.
WEB_LINK_FLAGS = --no-entry -sMODULARIZE -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT \
	-sTOTAL_STACK=8MB -sSTACK_OVERFLOW_CHECK=2 -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH \
	-sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=$(WEB_EXPORTS) \
	-sEXPORTED_RUNTIME_METHODS=addFunction,stringToUTF8,UTF8ToString,HEAPU8,HEAPU32,FS

.PHONY: web serve web-packages web-deps web-format web-lint web-test
web: $(WEB)/index.html

# The rest of the system's headers are not for WebAssembly, so this one is copied out.
$(WEB_WORK)/include/xxhash.h: | $(WEB_AFTER_DEPS)
	@mkdir -p $(@D)
	cp "$$(echo '#include <xxhash.h>' | $(CC) $(CPPFLAGS) -M -x c - | grep -m 1 -o '[^ ]*/xxhash\.h')" $@

$(WEB_WORK)/cc: runtime/clients/web/compiler.sh | $(WEB_WORK)/include/xxhash.h
	@sh $< $(EMCC) > $@

$(WEB_WORK)/%.o: %.c | $(WEB_WORK)/cc
	@mkdir -p $(@D)
	$(WEB_COMPILE) -c -o $@ $<

$(WEB_WORK)/generated/%.o: $(BUILD)/generated/%.c | $(GENERATED:.o=.c) $(WEB_WORK)/cc
	@mkdir -p $(@D)
	$(WEB_COMPILE) -c -o $@ $<

# In the list of questions these become second names for `solve`, so the linker drops their code.
$(WEB_WORK)/runtime/api/question.o: WEB_COMPILE += $(WEB_UNASKED:%=-D%_question=solve_question)
$(WEB_WORK)/runtime/api/question.o: runtime/clients/web/web.mk

$(filter $(WEB_WORK)/lang/%,$(WEB_OBJECTS)): | $(GENERATED:.o=.c)

# This writes grundy.wasm too. Binaryen's passes, from -O2 on, take long and gain little.
$(WEB_WORK)/grundy.js: $(WEB_OBJECTS) $(WEB_IMPORTS) runtime/clients/web/web.mk
	$(EMCC) -O1 $(WEB_LINK_FLAGS) -o $@ $(WEB_OBJECTS)

$(WEB_MODULES): runtime/clients/web/package.json runtime/clients/web/package-lock.json | $(WEB_AFTER_DEPS)
	@mkdir -p $(WEB_WORK)
	cp $^ $(WEB_WORK)
	cd $(WEB_WORK) && $(NPM) ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# Node looks for packages in the folders above a file, so scripts run from a copy beside them.
WEB_ORIGINALS := $(wildcard runtime/clients/web/*.mjs runtime/clients/web/tsconfig.json \
	runtime/clients/web/page/*.* runtime/clients/web/page/*/*.* tests/web/*.mjs)
WEB_SCRIPTS := $(WEB_ORIGINALS:%=$(WEB_WORK)/%)
WEB_STALE = $(filter-out $(WEB_SCRIPTS),$(shell find $(WEB_WORK)/runtime/clients/web $(WEB_WORK)/tests -type f))
WEB_PRETTIER = $(WEB_WORK)/node_modules/.bin/prettier --print-width 100 --log-level warn

$(WEB_SCRIPTS): $(WEB_WORK)/%: %
	@mkdir -p $(@D)
	@cp $< $@

$(WEB)/index.html: $(WEB_WORK)/grundy.js $(WEB_MODULES) LICENSE docs/tutorial.md \
		$(filter $(WEB_WORK)/runtime/%,$(WEB_SCRIPTS))
	@mkdir -p $(@D)
	$(NODE) $(WEB_WORK)/runtime/clients/web/bundle.mjs $(WEB_WORK) $@

serve: web
	@$(NODE) runtime/clients/web/serve.mjs $(WEB)/index.html $(PORT)

web-packages: | $(AFTER_DEPS)
	@sh .ci/install $(PACKAGES) $(WEB_PACKAGES)

web-deps: web-packages $(WEB_MODULES)

$(GENERATED:.o=.c): | $(WEB_AFTER_DEPS)

web-format: $(WEB_MODULES)
	$(WEB_PRETTIER) --write $(filter %.ts %.mjs %.css,$(WEB_ORIGINALS))

web-lint: $(WEB_MODULES) $(WEB_SCRIPTS)
	@rm -f $(WEB_STALE)
	$(WEB_PRETTIER) --check $(filter %.ts %.mjs %.css,$(WEB_ORIGINALS))
	cd $(WEB_WORK) && node_modules/.bin/tsc -p runtime/clients/web
	cd $(WEB_WORK) && node_modules/.bin/eslint --max-warnings 0 -c runtime/clients/web/eslint.config.mjs \
		$(patsubst $(WEB_WORK)/%,%,$(filter %.ts %.mjs,$(WEB_SCRIPTS)))

# WebKit has no headless mode.
WEB_IS_WEBKIT = $(filter webkit,$(WEB_BROWSER))

web-test: web $(BUILD)/grundy $(WEB_SCRIPTS)
	@rm -f $(WEB_STALE)
	@GRUNDY=$(abspath $(BUILD)/grundy) PLAYGROUND=$(abspath $(WEB)/index.html) WEB_BROWSER=$(WEB_BROWSER) \
		$(if $(WEB_IS_WEBKIT),xvfb-run -a -s '-screen 0 1600x1200x24') \
		$(NODE) $(WEB_WORK)/tests/web/run.mjs '$(or $(ONLY),$(if $(WEB_IS_WEBKIT),tour:))'

-include $(WEB_OBJECTS:.o=.d)
