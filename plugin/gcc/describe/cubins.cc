/* Kernels that are compiled with the file, for machines that have only NVIDIA's driver.  The runtime
   knows how to find and call NVRTC.  */

#include "gcc/common/static-data.h"
#include "gcc/describe/describe.h"

#include <dlfcn.h>

std::set<int> cubin_architectures;

/* The driver reads the image in place.  */
static tree define_image(const void *image, size_t size)
{
    std::vector<intptr_t> numbers((size + sizeof(intptr_t) - 1) / sizeof(intptr_t));
    memcpy(numbers.data(), image, size);
    std::vector<tree> words(numbers.size());
    std::transform(numbers.begin(), numbers.end(), words.begin(), number_word);
    return define_array("acc_cubin", words);
}

std::vector<tree> compile_cubins(const unit_importer &importer, intptr_t flags)
{
    std::vector<tree> words;
    if (cubin_architectures.empty() || !importer.unit.launches.count)
        return words;
    void *runtime = dlopen(RUNTIME_SONAME, RTLD_LAZY);
    auto compile =
        (decltype(&accrt_compile_cubin))(runtime ? dlsym(runtime, "accrt_compile_cubin") : nullptr);
    if (!compile) {
        error_at(UNKNOWN_LOCATION, "accplugin needs its runtime to compile kernels for a GPU: %s",
                 dlerror());
        return words;
    }
    for (int architecture : cubin_architectures) {
        const char *why = "they call routines of other files";
        size_t size = 0;
        void *image = importer.imports.empty() ? compile(importer.unit.texts[ACCRT_CUDA].source,
                                                         flags, architecture, &size, &why)
                                               : nullptr;
        if (image)
            words.insert(words.end(), {number_word(architecture), define_image(image, size)});
        else
            inform(
                UNKNOWN_LOCATION,
                "the kernels of %s will be compiled for %<sm_%d%> only when the program runs: %s",
                main_input_filename, architecture, why);
        free(image);
    }
    return words;
}
