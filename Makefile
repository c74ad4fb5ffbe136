# accplugin and libaccoffload.  Everything is built under build/, which has the
# layout of an installation: lib/, include/accoffload/ and lib/pkgconfig/.

VERSION := 0.2.0
prefix ?= /usr/local

# The compiler that will load the plugin.
GCC ?= gcc
CC = $(GCC)
sibling = $(if $(findstring /,$(GCC)),$(dir $(GCC)))$(subst gcc,$(1),$(notdir $(GCC)))
CXX = $(call sibling,g++)
FC = $(call sibling,gfortran)

# Line numbers are enough for a backtrace, and take much less time to make than all of -g.
CFLAGS ?= -O2 -g1
CXXFLAGS ?= -O2 -g1
WARNINGS := -Wall -Wextra $(WERROR)

BUILD := build
PLUGIN := $(BUILD)/lib/accplugin.so
RUNTIME := $(BUILD)/lib/libaccoffload.so
RUNTIME_SONAME := libaccoffload.so.1

# Flags that compile and link an OpenACC program against the build tree.
ACC_CFLAGS := -fplugin=$(abspath $(PLUGIN))
ACC_LIBS := -L$(abspath $(BUILD)/lib) -Wl,-rpath,$(abspath $(BUILD)/lib) -laccoffload

# The product needs no CUDA toolkit.  With one, more is tested.
CUDA_HOME ?= /usr/local/cuda
CUBLAS_HEADER := $(wildcard $(CUDA_HOME)/include/cublas_v2.h)

# A recipe prints one short line, or with V=1 its commands.  $(call say,VERB,SUBJECT) is that line.
ifneq ($(V),1)
.SILENT:
say = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,$(info $(1) $(2)))
endif

# The first line of a recipe that makes a file: $(call begin,VERB).
begin = $(call say,$(1),$@)@mkdir -p $(@D)

.PHONY: all clean
.DELETE_ON_ERROR:

all: $(PLUGIN) $(RUNTIME)

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard config/*.mk))
