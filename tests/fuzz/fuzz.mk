# `make fuzz` runs each target of targets.c under libFuzzer, ASan and UBSan, and needs clang.
#
#   FUZZ_SECONDS=300   for each target
#   FUZZ_TARGETS=game  only some of them
#
# The corpus and anything found are kept in $(BUILD)/fuzz. Once a finding is mended, put it in
# tests/fuzz/findings/TARGET/ under a name that starts with its exit status: `make test` runs those.

CLANG ?= clang
FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?= game numbers graphs checkpoint sweep
FUZZ := $(BUILD)/fuzz
FUZZ_SEEDS_game = examples tests/bench/games -dict=tests/fuzz/game.dict
FUZZ_SEEDS_numbers = tests/fuzz/seeds
FUZZ_SEEDS_graphs = tests/fuzz/seeds
FUZZ_SEEDS_checkpoint = tests/formats
FUZZ_SEEDS_sweep = tests/formats

# The targets ask through grundy.h, but need the engine's digest to forge checksums.
FUZZ_OBJECTS = $(BUILD)/tests/fuzz/targets.o $(LIBRARY_OBJECTS)

.PHONY: fuzz fuzz-build
fuzz: $(FUZZ_TARGETS:%=fuzz-run-%)

fuzz-build:
	@$(MAKE) BUILD=$(FUZZ) CC=$(CLANG) SANITIZE=address,undefined,fuzzer-no-link CFLAGS='-O1 -g' \
		$(FUZZ)/fuzzer

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(FUZZ_OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzz-run-%: fuzz-build
	@mkdir -p $(FUZZ)/corpus/$* $(FUZZ)/findings
	FUZZ_TARGET=$* $(FUZZ)/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 \
		-artifact_prefix=$(FUZZ)/findings/$*- -print_final_stats=1 $(FUZZ)/corpus/$* \
		$(FUZZ_SEEDS_$*) $(wildcard tests/fuzz/findings/$*)

$(BUILD)/tests/unit/test_findings: $(BUILD)/tests/unit/test_findings.o $(FUZZ_OBJECTS)
	$(LINK) -o $@ $^ $(LIBS) -lcmocka
