# accplugin.so: the C parts, which know nothing of GCC, and the C++ that talks to it.

CORE_SOURCES := $(wildcard plugin/*.c plugin/*/*.c)
CORE_OBJECTS := $(CORE_SOURCES:%.c=$(BUILD)/obj/%.o)
CORE_CPPFLAGS := -Iplugin -Ilibaccoffload -D_POSIX_C_SOURCE=200809L
CORE_LIBS := -lisl

GCC_SOURCES := $(wildcard plugin/gcc/*.cc)
GCC_OBJECTS := $(GCC_SOURCES:%.cc=$(BUILD)/obj/%.o)
GCC_CPPFLAGS := -Iplugin -Ilibaccoffload -isystem $(shell $(GCC) -print-file-name=plugin)/include \
    -DACCPLUGIN_VERSION='"$(VERSION)"'

$(CORE_OBJECTS): $(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) $(CORE_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) -fPIC -MMD -MP -Wa,-Iplugin -c $< -o $@

$(BUILD)/obj/plugin/emit/preludes.o: $(wildcard plugin/emit/prelude-*.h)

$(GCC_OBJECTS): $(BUILD)/obj/%.o: %.cc
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -fno-rtti $(WARNINGS) $(GCC_CPPFLAGS) $(CPPFLAGS) $(CXXFLAGS) \
	    -fPIC -MMD -MP -c $< -o $@

# Only the entry points are exported, so that no name of ours meets one of GCC's.
$(PLUGIN): $(CORE_OBJECTS) $(GCC_OBJECTS) plugin/gcc/exports.map
	@mkdir -p $(@D)
	$(CXX) -shared -static-libstdc++ $(LDFLAGS) -Wl,--version-script=plugin/gcc/exports.map $(filter %.o,$^) \
	    -o $@ $(CORE_LIBS)

-include $(CORE_OBJECTS:.o=.d) $(GCC_OBJECTS:.o=.d)
