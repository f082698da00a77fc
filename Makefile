# `make` builds build/grundy. Everything generated goes under $(BUILD).
#
#   make deps    installs the packages that are missing
#   make demo    shows a period and a winning move
#   make test    runs the tests; ONLY=PATTERN runs some of them
#   make bench   times grundy against plain C; ARGS=--help for more
#   make lint    checks the formatting, and runs the linters

BUILD ?= build
BISON ?= bison
FLEX ?= flex
PYTHON ?= python3
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes
# SANITIZE=address,undefined and WERROR=1 are how CI builds.
CHECKS = $(if $(WERROR),-Werror) \
	$(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
LANGUAGE = -std=c11 -D_DEFAULT_SOURCE -I. -I$(BUILD)/generated
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CHECKS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CHECKS) $(CFLAGS) $(LDFLAGS) -pthread
LIBS = -lm
$(BUILD)/grundy: LIBS += -ledit
PACKAGES = build-essential flex bison libxxhash-dev libedit-dev libcmocka-dev python3 parallel graphviz

SOURCES := $(sort $(filter-out runtime/web/%,$(shell find lang runtime -name '*.c')))
EXAMPLES := $(sort $(wildcard examples/*.game))
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter runtime/cli/%,$(SOURCES))) \
	$(BUILD)/generated/examples.o
GENERATED := $(BUILD)/generated/parser.o $(BUILD)/generated/lexer.o
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out runtime/cli/%,$(SOURCES))) $(GENERATED)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

HAND_WRITTEN = $(sort $(shell find lang runtime tests -name '*.[ch]'))
SCRIPTS = .ci/run .ci/install $(shell find lang runtime tests -name '*.sh')
# In `make -j deps test`, nothing may be built until the packages are there.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

.PHONY: all deps demo test bench lint clean
.SECONDARY: $(UNIT_TESTS:=.o) $(UNIT_SUPPORT) $(GENERATED:.o=.c)
.DELETE_ON_ERROR:
all: $(BUILD)/grundy

$(BUILD)/grundy: $(CLI_OBJECTS) $(BUILD)/libgrundy.a
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/libgrundy.a: $(LIBRARY_OBJECTS)
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# Joining the two words of a value into one vector only delays the machine's next instruction.
$(BUILD)/runtime/core/execute.o: COMPILE += -fno-tree-slp-vectorize

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c | $(BUILD)/generated/parser.c
	$(COMPILE) -c -o $@ $<

$(BUILD)/generated/parser.c: lang/parser.y | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@$(BISON) --version | awk -F'[ .]' 'NR == 1 { new = $$4 * 100 + $$5 >= 308 } END { exit !new }' \
		|| { echo "grundy needs bison 3.8 or later: run 'make deps', or 'make BISON=/path/to/bison'" >&2; \
		exit 1; }
	$(BISON) -Wall -Werror --header=$(@D)/parser.h -o $@ $<

$(BUILD)/generated/lexer.c: lang/lexer.l | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(FLEX) --header-file=$(@D)/lexer.h -o $@ $<

# The folder is a prerequisite too, so that a removed example leaves the program.
$(BUILD)/generated/examples.c: runtime/cli/embed.sh $(wildcard examples) $(EXAMPLES)
	@mkdir -p $(@D)
	@sh $< $(EXAMPLES) > $@

$(filter $(BUILD)/lang/%,$(LIBRARY_OBJECTS)): | $(GENERATED:.o=.c)

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(UNIT_SUPPORT) $(BUILD)/libgrundy.a
	$(LINK) -o $@ $^ $(LIBS) -lcmocka

deps:
	@sh .ci/install $(PACKAGES)

demo: $(BUILD)/grundy
	@for command in 'examples bash' 'period bash m=5' 'solve nim 3 4 5'; do \
		printf '\n$$ %s %s\n' $< "$$command" && $< $$command || exit 1; \
	done

test: $(BUILD)/grundy $(UNIT_TESTS)
	@GRUNDY=$(abspath $<) $(PYTHON) tests/run.py $(ONLY)

bench: $(BUILD)/grundy
	@GRUNDY=$(abspath $<) $(PYTHON) tests/bench/run.py $(ARGS)

lint: $(GENERATED:.o=.c)
	@echo clang-format && clang-format --dry-run --Werror $(HAND_WRITTEN)
	flake8 tests
	shellcheck $(SCRIPTS)
	@echo clang-tidy && printf '%s\n' $(filter %.c,$(HAND_WRITTEN)) \
		| xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I FILE \
		clang-tidy --quiet FILE -- $(LANGUAGE) $(TIDY_FLAGS) -fno-caret-diagnostics

-include runtime/web/web.mk
-include tests/checks.mk
-include tests/fuzz/fuzz.mk

-include tests/platforms.mk

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/lang $(BUILD)/runtime $(BUILD)/tests $(BUILD)/generated -name '*.d' 2>/dev/null)
