# libaccoffload, the runtime library, and its headers.

# Raise it with ACCRT_ABI_VERSION, here and in debian/ and AccOffloadConfig.cmake.
RUNTIME_HEADERS := $(addprefix $(BUILD)/include/accoffload/,openacc.h acc_prof.h accel.h accelmath.h)
RUNTIME_SOURCES := $(sort $(wildcard libaccoffload/*/*.c libaccoffload/*/*/*.c))
RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(BUILD)/obj/%.o)
RUNTIME_CPPFLAGS := -D_GNU_SOURCE -DACCOFFLOAD_VERSION=\"$(VERSION)\" -iquote libaccoffload -iquote .

$(RUNTIME_OBJECTS): $(BUILD)/obj/%.o: %.c config/runtime.mk
	$(call begin,CC)
	$(CC) -std=c11 -fPIC -fno-semantic-interposition -pthread $(WARNINGS) $(RUNTIME_CPPFLAGS) \
	    $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# Drivers keep threads and exit handlers that outlive a dlclose, hence nodelete.
$(BUILD)/lib/$(RUNTIME_SONAME): $(RUNTIME_OBJECTS) libaccoffload/exports.map
	$(call begin,LINK)
	$(CC) -shared -pthread $(CFLAGS) $(LDFLAGS) -Wl,-soname,$(RUNTIME_SONAME) -Wl,-z,nodelete \
	    -Wl,--version-script=libaccoffload/exports.map $(RUNTIME_OBJECTS) -ldl -lm -o $@

# A linker script, because multicore kernels may call math functions that the source does not.
$(RUNTIME): $(BUILD)/lib/$(RUNTIME_SONAME) | $(RUNTIME_HEADERS)
	$(call begin,GEN)
	rm -f $@
	echo 'INPUT($(RUNTIME_SONAME) AS_NEEDED(-lm))' >$@

$(RUNTIME_HEADERS): $(BUILD)/include/accoffload/%: libaccoffload/include/%
	$(call begin,COPY)
	cp $< $@

-include $(RUNTIME_OBJECTS:.o=.d)
