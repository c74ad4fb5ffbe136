# Random programs and random loop nests, compared with their serial runs.
# See docs/maintainers/differential.md.

GENERATE_PROGRAMS := $(BUILD)/testsuite/generate-programs
GENERATE_NESTS := $(BUILD)/testsuite/generate-nests
PROGRAM_HARNESS := $(BUILD)/testsuite/program-harness.o
PROGRAM_SOURCES := $(wildcard testsuite/tools/programs/*.c)
NEST_SOURCES := $(wildcard testsuite/tools/nests/*.c)
GENERATE_FORTRAN := $(BUILD)/testsuite/generate-fortran
GENERATE_CXX := $(BUILD)/testsuite/generate-cxx
GENERATE_VECTOR := $(BUILD)/testsuite/generate-vector
GENERATE_SWEEPS := $(BUILD)/testsuite/generate-sweeps
BATCH_HARNESS := $(BUILD)/testsuite/batch-harness.o
FORTRAN_GENERATOR_SOURCES := $(wildcard testsuite/tools/fortran/*.c)
CXX_GENERATOR_SOURCES := $(wildcard testsuite/tools/cxx/*.c)
VECTOR_GENERATOR_SOURCES := $(wildcard testsuite/tools/vector/*.c)
GENERATORS := $(GENERATE_PROGRAMS) $(GENERATE_NESTS) $(GENERATE_FORTRAN) $(GENERATE_CXX) \
	$(GENERATE_VECTOR) $(GENERATE_SWEEPS)

check: $(GENERATORS) $(PROGRAM_HARNESS) $(BATCH_HARNESS)

# make check-long: every long run, one after the other, whatever the earlier ones find.
LONG_CHECKS := check-full check-fortran-programs check-cxx-programs check-vector-programs \
	check-sweeps-programs check-programs check-nests check-model check-sanitized check-large

.PHONY: check-long
check-long:
	@status=0; for target in $(LONG_CHECKS); do \
		echo "$$target"; $(MAKE) -s $$target || status=1; \
	done; exit $$status

# make check-programs: a long run of random programs.
PROGRAMS ?= 3000
FIRST ?= 0

.PHONY: check-programs
check-programs: all $(COMPILE_CUDA) $(GENERATE_PROGRAMS) $(PROGRAM_HARNESS)
	@$(TEST_ENVIRONMENT) PROGRAM_COUNT='$(PROGRAMS)' PROGRAM_FIRST='$(FIRST)' PROGRAM_SEED='$(SEED)' \
		PROGRAM_LEVELS='$(LEVELS)' TEST_TIMEOUT=$${TEST_TIMEOUT:-300} \
		testsuite/run-tests $(BUILD)/check-programs programs.exp

# Likewise for Fortran, for C++, for loops that the vectoriser runs under masks, and for series of sweeps.
BATCH_CHECKS := check-fortran-programs check-cxx-programs check-vector-programs check-sweeps-programs

.PHONY: $(BATCH_CHECKS)
$(BATCH_CHECKS): PROGRAMS = 1000
$(BATCH_CHECKS): check-%-programs: all $(BUILD)/testsuite/generate-% $(BATCH_HARNESS)
	@$(TEST_ENVIRONMENT) PROGRAM_COUNT='$(PROGRAMS)' PROGRAM_FIRST='$(FIRST)' PROGRAM_SEED='$(SEED)' \
		PROGRAM_LEVEL='$(LEVEL)' PROGRAM_MEMORY='$(MEMORY)' TEST_TIMEOUT=$${TEST_TIMEOUT:-300} \
		testsuite/run-tests $(BUILD)/$@ $*-programs.exp

# make check-nests: a long run of random loop nests, and how the compiler scheduled their loops.
NESTS ?= 2000
SEED ?= 1

.PHONY: check-nests
check-nests: all $(COMPILE_CUDA) $(GENERATE_NESTS)
	@$(TEST_ENVIRONMENT) NEST_COUNT='$(NESTS)' NEST_SEED='$(SEED)' TEST_TIMEOUT=$${TEST_TIMEOUT:-300} \
		testsuite/run-tests $(BUILD)/check-nests nests.exp; \
	status=$$?; \
	find $(BUILD)/check-nests/work -name loops.txt -exec cat {} + | awk ' \
		/loop runs as (gang|worker|vector)/ { parallel++ } /loop runs as seq/ { seq++ } \
		END { printf "$(NESTS) nests: %d loops run in parallel, %d as seq\n", parallel, seq }'; \
	exit $$status

$(GENERATE_PROGRAMS): $(PROGRAM_SOURCES) testsuite/tools/programs/programs.h
$(GENERATE_NESTS): $(NEST_SOURCES) testsuite/tools/nests/nests.h
$(GENERATE_FORTRAN): $(FORTRAN_GENERATOR_SOURCES) testsuite/tools/fortran/fortran.h
$(GENERATE_CXX): $(CXX_GENERATOR_SOURCES) testsuite/tools/cxx/cxx.h
$(GENERATE_VECTOR): $(VECTOR_GENERATOR_SOURCES) testsuite/tools/vector/vector.h
$(GENERATE_SWEEPS): testsuite/tools/sweeps/main.c
$(GENERATORS): testsuite/tools/generator.c testsuite/tools/generator.h
	$(call begin,CC)
	$(CC) -std=c11 $(WARNINGS) $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) -o $@

$(PROGRAM_HARNESS): testsuite/accplugin.system/inputs/program-harness.h
$(PROGRAM_HARNESS) $(BATCH_HARNESS): $(BUILD)/testsuite/%.o: testsuite/accplugin.system/inputs/%.c
	$(call begin,CC)
	$(CC) -std=c11 $(WARNINGS) $(CFLAGS) -c $< -o $@

lint-tidy: $(addprefix tidy/,$(PROGRAM_SOURCES) $(NEST_SOURCES) $(FORTRAN_GENERATOR_SOURCES) \
	$(CXX_GENERATOR_SOURCES) $(VECTOR_GENERATOR_SOURCES) testsuite/tools/sweeps/main.c)
