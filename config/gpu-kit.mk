# make gpu-kit: a folder that checks the CUDA back end on a machine with a GPU and no compiler.
# See docs/testing.md.

KIT := $(BUILD)/gpu-kit
KIT_MEGABYTES := 50

# Programs find the libraries relative to themselves, so that the folder can be moved.  The C++
# library is static, because a shared one would replace the newer one that a driver may need.  The
# old form of the path also serves libgfortran's search for libquadmath.
KIT_LIBS := -L$(abspath $(BUILD)/lib) -Wl,-rpath,$$ORIGIN/../lib,--disable-new-dtags -s \
	-static-libstdc++ -static-libgcc -laccoffload
KIT_CARRIED := libgomp.so.1 libgfortran.so.5 libquadmath.so.0

# Every program holds the kernel preludes, so the programs travel in one archive, which check-gpu
# unpacks.
KIT_PROGRAMS := $(BUILD)/gpu-kit-programs

.PHONY: gpu-kit
gpu-kit: all $(BENCH_FOR_FORTRAN)
	rm -rf $(KIT) $(KIT_PROGRAMS)
	mkdir -p $(KIT)/lib $(KIT_PROGRAMS)/tests $(KIT_PROGRAMS)/bench
	cp testsuite/gpu-kit/check-gpu COPYING $(KIT)
	cp -L $(RUNTIME).0 $(foreach name,$(KIT_CARRIED),"$$($(FC) -print-file-name=$(name))") $(KIT)/lib
	$(TEST_ENVIRONMENT) ACC_LIBS='$(KIT_LIBS)' ACC_KIT='$(abspath $(KIT_PROGRAMS))' \
		testsuite/run-tests $(BUILD)/gpu-kit-build run.exp
	for name in $(BENCHMARKS); do \
		case $$name in \
		*-fortran) set -- $(FC) testsuite/bench/$$name.f90 $(BENCH_FOR_FORTRAN) ;; \
		*) set -- $(GCC) testsuite/bench/$$name.c ;; \
		esac; \
		"$$@" -O2 $(ACC_CFLAGS) -o $(KIT_PROGRAMS)/bench/$$name \
			$(subst $$,\$$,$(KIT_LIBS)) -lm || exit; \
	done
	tar -czf $(KIT)/programs.tar.gz -C $(KIT_PROGRAMS) tests bench
	@size=$$(du -sm $(KIT) | cut -f1); \
	echo "$(KIT) takes $$size MB of at most $(KIT_MEGABYTES).  Copy it and run its check-gpu."; \
	test $$size -lt $(KIT_MEGABYTES)
