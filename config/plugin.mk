# accplugin.so: the C parts, which know nothing of GCC, and the C++ that talks to it.

CORE_SOURCES := $(wildcard plugin/*.c plugin/*/*.c plugin/*/*/*.c)
CORE_OBJECTS := $(CORE_SOURCES:%.c=$(BUILD)/obj/%.o)
CORE_CPPFLAGS := -Iplugin -iquote . -D_POSIX_C_SOURCE=200809L
CORE_LIBS := -lisl

GCC_SOURCES := $(wildcard plugin/gcc/*.cc plugin/gcc/*/*.cc)
GCC_OBJECTS := $(GCC_SOURCES:%.cc=$(BUILD)/obj/%.o)
GCC_CPPFLAGS := -Iplugin -iquote . -isystem $(shell $(GCC) -print-file-name=plugin)/include \
    -DACCPLUGIN_VERSION='"$(VERSION)"' -DRUNTIME_SONAME='"$(RUNTIME_SONAME)"'

$(CORE_OBJECTS): $(BUILD)/obj/%.o: %.c
	$(call begin,CC)
	$(CC) -std=c11 $(WARNINGS) $(CORE_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) -fPIC -MMD -MP -c $< -o $@

$(BUILD)/obj/plugin/emit/preludes.o: $(wildcard preludes/*.h)

COMPILE_FOR_GCC = $(CXX) -std=c++17 -fno-rtti $(WARNINGS) $(GCC_CPPFLAGS) $(CPPFLAGS) $(CXXFLAGS) \
    -fPIC -MMD -MP

$(GCC_OBJECTS): $(BUILD)/obj/%.o: %.cc
	$(call begin,CXX)
	$(COMPILE_FOR_GCC) $(USE_PRECOMPILED) -c $< -o $@

# The others have something to say before GCC's headers.
PLAIN_SOURCES := $(shell grep -LE '^.include <|^.define ACC_WANTS' $(GCC_SOURCES))

# Parsing GCC's headers is half the time for one of those.  It is done once, unless
# PRECOMPILE=no, which suits ccache: that keeps nothing that is built with a precompiled header.
PRECOMPILE ?= yes
ifeq ($(PRECOMPILE),yes)
PRECOMPILED := $(BUILD)/precompiled/gcc.h.gch

PLAIN_OBJECTS := $(PLAIN_SOURCES:%.cc=$(BUILD)/obj/%.o)

$(PLAIN_OBJECTS): $(PRECOMPILED)
$(PLAIN_OBJECTS): USE_PRECOMPILED = -include $(PRECOMPILED:.gch=)

$(PRECOMPILED): plugin/gcc/common/gcc.h
	$(call begin,CXX)
	ln -sf $(abspath $<) $(@:.gch=)
	$(COMPILE_FOR_GCC) -x c++-header $< -o $@

-include $(PRECOMPILED:.gch=.d)
endif

# Only the entry points are exported, so that no name of ours meets one of GCC's.
LINK_PLUGIN = $(CXX) -shared -static-libstdc++ $(LDFLAGS) -Wl,--version-script=plugin/gcc/exports.map \
    -Wl,-rpath,'$$ORIGIN'
WHOLE_PLUGIN := $(BUILD)/obj/plugin/whole

# GCC's symbols become weak.  One plugin then loads into every front end, and into another version of
# GCC far enough to say so.  They are those that a first link leaves without a library's version.
$(PLUGIN): $(CORE_OBJECTS) $(GCC_OBJECTS) plugin/gcc/exports.map
	$(call begin,LINK)
	$(CXX) -r $(filter %.o,$^) -o $(WHOLE_PLUGIN).o
	$(LINK_PLUGIN) $(WHOLE_PLUGIN).o -o $(WHOLE_PLUGIN).so $(CORE_LIBS)
	nm -D -u -j $(WHOLE_PLUGIN).so | grep -v -e @ -e ^isl_ >$(WHOLE_PLUGIN).txt
	objcopy --weaken-symbols=$(WHOLE_PLUGIN).txt $(WHOLE_PLUGIN).o
	$(LINK_PLUGIN) $(WHOLE_PLUGIN).o -o $@ $(CORE_LIBS)

-include $(CORE_OBJECTS:.o=.d) $(GCC_OBJECTS:.o=.d)
