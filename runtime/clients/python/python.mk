# The native part of the Python package. pip makes it through build_backend.py, and `make test`
# beforehand, so that the tests' own `pip install` finds it made.

PYTHON_INCLUDE = $(shell "$(PYTHON)" -c 'import sysconfig; print(sysconfig.get_path("include"))')
PYTHON_MODULE = $(BUILD)/python/_native.abi3.so
PACKAGES += python3-dev python3-pip python3-venv python3-numpy python3-nbclient python3-ipykernel

$(BUILD)/found/python: | $(AFTER_DEPS)
	@test -f "$(PYTHON_INCLUDE)/Python.h" \
		|| $(call lack,Python.h (python3-dev on Debian),PYTHON=/another/python)
	@mkdir -p $(@D) && touch $@

# It holds the library and hides it, so that no other libgrundy in the process can stand in.
$(PYTHON_MODULE): runtime/clients/python/native.c runtime/include/grundy.h $(BUILD)/libgrundy.a \
		| $(BUILD)/found/python
	@mkdir -p $(@D)
	$(LINK) -std=c11 $(WARNINGS) $(CPPFLAGS) -Iruntime/include -isystem "$(PYTHON_INCLUDE)" \
		-fPIC -shared -Wl,--exclude-libs,ALL -o $@ $< $(BUILD)/libgrundy.a $(LIBS)

test: $(PYTHON_MODULE)
lint: LANGUAGE += -isystem "$(PYTHON_INCLUDE)"
