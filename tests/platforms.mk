# The host's limits are read by the command line, which the unit tests do not otherwise link.
$(BUILD)/tests/unit/test_host: $(BUILD)/runtime/cli/host.o
