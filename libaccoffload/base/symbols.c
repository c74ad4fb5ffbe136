/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* dladdr knows only the symbols that a file exports, so this reads the file's whole table.  */

#include "base/symbols.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/report.h"

static const char *symbol_at(const char *file, uintptr_t value)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(file + header->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        const Elf64_Sym *symbols = (const Elf64_Sym *)(file + table->sh_offset);
        bool has_symbols = table->sh_type == SHT_SYMTAB || table->sh_type == SHT_DYNSYM;
        for (size_t i = 0; has_symbols && i < table->sh_size / sizeof *symbols; i++)
            if (symbols[i].st_value == value && ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC)
                return file + sections[table->sh_link].sh_offset + symbols[i].st_name;
    }
    return NULL;
}

static char *readable(const char *symbol)
{
    char *(*demangle)(const char *, char *, size_t *, int *) =
        dlsym(RTLD_DEFAULT, "__cxa_demangle");
    char *name = demangle ? demangle(symbol, NULL, NULL, NULL) : NULL;
    return name ? name : xasprintf("%s", symbol);
}

char *function_name(uintptr_t address)
{
    Dl_info place;
    struct link_map *object;
    if (!dladdr1((void *)address, &place, (void **)&object, RTLD_DL_LINKMAP))
        return xasprintf("%p", (void *)address);
    int descriptor =
        open(*object->l_name ? object->l_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    char *file = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const char *symbol = file == MAP_FAILED ? NULL : symbol_at(file, address - object->l_addr);
    char *name =
        symbol ? readable(symbol) : xasprintf("%s+%#lx", place.dli_fname, address - object->l_addr);
    munmap(file, size);
    close(descriptor);
    return name;
}
