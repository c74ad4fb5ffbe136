/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

/* The kernel cache returns only whole entries of its own key and its own user.  */

#include <glob.h>
#include <sys/stat.h>

#include "cache.h"
#include "runtime-kernels.h"

static char root[] = "/tmp/accoffload-cache-XXXXXX";
static char folder[64], entry[128];

static void store(const char *key, const char *text)
{
    cache_store(key, (struct binary){(unsigned char *)text, strlen(text) + 1});
}

/* Whether KEY gives TEXT or, if that is null, nothing.  */
static bool loads(const char *key, const char *text)
{
    struct binary binary = cache_load(key);
    bool same = text ? binary.size == strlen(text) + 1 && strcmp((char *)binary.data, text) == 0
                     : !binary.data;
    free(binary.data);
    return same;
}

/* Sets ENTRY to the folder's only file, and returns its status.  */
static struct stat only_entry(void)
{
    glob_t found;
    struct stat status;
    snprintf(entry, sizeof entry, "%s/*", folder);
    CHECK(glob(entry, 0, NULL, &found) == 0 && found.gl_pathc == 1);
    snprintf(entry, sizeof entry, "%s", found.gl_pathv[0]);
    globfree(&found);
    CHECK(stat(entry, &status) == 0);
    return status;
}

static void rejects_damaged_entries(void)
{
    CHECK(loads("key", NULL));
    store("key", "old");
    store("key", "code");
    CHECK(loads("key", "code") && loads("kez", NULL));
    struct stat status = only_entry();
    CHECK((status.st_mode & 077) == 0);

    for (off_t size = 0; size <= status.st_size + 1; size++) {
        store("key", "code");
        CHECK(truncate(entry, size) == 0 && loads("key", size == status.st_size ? "code" : NULL));
    }
    for (off_t offset = 0; offset < status.st_size; offset++) {
        store("key", "code");
        FILE *file = fopen(entry, "r+");
        CHECK(file && pwrite(fileno(file), "\xff", 1, offset) == 1 && fclose(file) == 0);
        CHECK(loads("key", NULL));
    }
    store("key", "code");
    CHECK(chmod(entry, 0666) == 0 && loads("key", NULL) && unlink(entry) == 0);
}

static void runs_a_kernel(void)
{
    long a[4] = {0, 1, 2, 3};
    run_add(
        CALL(SECTION(ACCRT_MAP_TOFROM, a, 0, 4), POINTER(a), POINTER(a), INTEGER(4), INTEGER(2)));
    CHECK(holds(a, 4, 2));
}

static void reuses_and_rebuilds_programs(void)
{
    EXPECT_QUIET(runs_a_kernel);
    struct stat built = only_entry();
    EXPECT_QUIET(runs_a_kernel);
    CHECK(only_entry().st_ino == built.st_ino);
    CHECK(truncate(entry, built.st_size / 2) == 0);
    EXPECT_QUIET(runs_a_kernel);
    CHECK(only_entry().st_size > built.st_size / 2 && unlink(entry) == 0);
}

int main(void)
{
    CHECK(mkdtemp(root));
    snprintf(folder, sizeof folder, "%s/new", root);
    setenv("ACCOFFLOAD_CACHE_DIR", folder, 1);
    EXPECT_QUIET(rejects_damaged_entries);
    use_target(ON_OPENCL);
    reuses_and_rebuilds_programs();
    CHECK(rmdir(folder) == 0 && rmdir(root) == 0);

    setenv("ACCOFFLOAD_CACHE_DIR", "/dev/null/cache", 1);
    EXPECT_QUIET(runs_a_kernel);
}
