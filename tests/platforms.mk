# The same tests on other builds and processors.
#
#   make test-threads   runs the threaded code, built by clang, under ThreadSanitizer
#   make test-emulated  runs the kernels on an x86-64 that has no AVX2; PROGRAM= names another build
#   make test-slurm     runs the manual's job array on a Slurm of one node; needs slurm-wlm and root

CLANG ?= clang
QEMU ?= qemu-x86_64
PROGRAM ?= $(BUILD)/grundy

.PHONY: test-threads test-emulated test-slurm

test-threads:
	@$(MAKE) BUILD=$(BUILD)/threads CC=$(CLANG) SANITIZE=thread CFLAGS='-O1 -g1' all
	@GRUNDY=$(abspath $(BUILD)/threads/grundy) $(PYTHON) tests/run.py solvers/test_threads cli/test_sweep \
		test_native_cache.Compilers

# On qemu64, the oldest of the family, any later instruction is illegal. Sanitizers cannot run there.
test-emulated: $(PROGRAM)
	@mkdir -p $(BUILD)/emulated
	@printf '#!/bin/sh\nexec $(QEMU) -cpu qemu64 "%s" "$$@"\n' "$(abspath $<)" > $(BUILD)/emulated/grundy
	@chmod +x $(BUILD)/emulated/grundy
	@GRUNDY=$(abspath $(BUILD)/emulated/grundy) $(PYTHON) tests/run.py \
		test_published.Sequences test_published.OctalPeriods test_grids.GridTest.test_wide \
		test_grids.GridTest.test_three

test-slurm: $(PROGRAM)
	@sh tests/cli/slurm.sh $(abspath $<)
