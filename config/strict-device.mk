# An OpenCL layer under which a host address in a kernel is a fault.  See docs/maintainers/testing.md.

STRICT_DEVICE := $(BUILD)/testsuite/strict-device.so
STRICT_SOURCES := testsuite/tools/strict-device
STRICT_CPPFLAGS := -D_GNU_SOURCE -DSTRICT_ACCESSES='"$(STRICT_SOURCES)/accesses.cl"'

check smoke sanitized-tests check-programs check-nests check-fortran-programs check-cxx-programs \
		check-vector-programs check-sweeps-programs: \
	$(STRICT_DEVICE)

$(STRICT_DEVICE): $(STRICT_SOURCES)/layer.c $(STRICT_SOURCES)/accesses.cl
	$(call begin,CC)
	$(CC) -shared -fPIC $(STRICT_CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) $< -o $@

lint-tidy: tidy/$(STRICT_SOURCES)/layer.c
tidy/$(STRICT_SOURCES)/layer.c: TIDY_FLAGS = $(STRICT_CPPFLAGS)
