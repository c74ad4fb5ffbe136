/* The pass over the whole translation unit that compiles its device code.  */

#ifndef ACC_GCC_UNIT_H
#define ACC_GCC_UNIT_H

/* From the plugin's arguments.  */
struct unit_options {
    const char *keep_folder; /* gets the kernels, unless null */
    const char *dump_folder; /* likewise, the kernel IR */
    bool wants_fast_host;    /* all host versions are optimised as the rest of the file is */
};

/* Imports every region, compiles them, defines the descriptors and removes the markers.  */
void finish_unit(const unit_options &options);

#endif
