# make gpu-kit: a folder that checks the CUDA back end on a machine with a GPU and no compiler.
# See docs/testing.md.

KIT := $(BUILD)/gpu-kit
KIT_MEGABYTES := 50

# Programs find the libraries relative to themselves, so that the folder can be moved.  The C++
# library is static, because a shared one would replace the newer one that a driver may need.
KIT_LIBS := -L$(abspath $(BUILD)/lib) -Wl,-rpath,$$ORIGIN/../lib -s -static-libstdc++ \
	-static-libgcc -laccoffload

.PHONY: gpu-kit
gpu-kit: all
	rm -rf $(KIT)
	mkdir -p $(KIT)/lib $(KIT)/tests $(KIT)/bench
	cp testsuite/gpu-kit/check-gpu COPYING $(KIT)
	cp -L $(RUNTIME).0 "$$($(GCC) -print-file-name=libgomp.so.1)" $(KIT)/lib
	$(TEST_ENVIRONMENT) ACC_LIBS='$(KIT_LIBS)' ACC_KIT='$(abspath $(KIT))' \
		testsuite/run-tests $(BUILD)/gpu-kit-build run.exp
	for name in $(BENCHMARKS); do \
		$(GCC) -O2 $(ACC_CFLAGS) testsuite/bench/$$name.c -o $(KIT)/bench/$$name \
			$(subst $$,\$$,$(KIT_LIBS)) -lm || exit; \
	done
	@size=$$(du -sm $(KIT) | cut -f1); \
	echo "$(KIT) takes $$size MB of at most $(KIT_MEGABYTES).  Copy it and run its check-gpu."; \
	test $$size -lt $(KIT_MEGABYTES)
