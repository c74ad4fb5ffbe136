/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */

#include "base/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/report.h"
#include "base/settings.h"

#define MAGIC "accoff1"

/* An entry is this header, the key and the binary.  */
struct header {
    char magic[8];
    uint64_t key_size, binary_size, checksum;
};

/* FNV-1a.  */
uint64_t cache_hash(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t value = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        value = (value ^ bytes[i]) * 0x100000001b3;
    return value;
}

static struct header header_for(const char *key, struct binary binary)
{
    return (struct header){MAGIC, strlen(key), binary.size, cache_hash(binary.data, binary.size)};
}

static char *entry_path(const char *folder, const char *key)
{
    return xasprintf("%s/%016" PRIx64 ".kernel", folder, cache_hash(key, strlen(key)));
}

/* Opens NAME in FOLDER if it is a plain file of this user.  Returns -1 otherwise.  */
static int open_own_file(int folder, const char *name, struct stat *status)
{
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0 ||
        (fstat(file, status) == 0 && S_ISREG(status->st_mode) && status->st_uid == geteuid()))
        return file;
    close(file);
    return -1;
}

/* Returns the contents of PATH if no other user can have written them.  */
static struct binary read_own_file(const char *path)
{
    struct binary contents = {0};
    struct stat status;
    int file = open_own_file(AT_FDCWD, path, &status);
    if (file < 0)
        return contents;
    if (!(status.st_mode & (S_IWGRP | S_IWOTH))) {
        /* Eviction goes by this time, since file systems seldom keep that of the last access.  */
        futimens(file, NULL);
        contents.data = malloc((size_t)status.st_size + 1);
        if (contents.data && read(file, contents.data, (size_t)status.st_size) == status.st_size)
            contents.size = (size_t)status.st_size;
    }
    close(file);
    return contents;
}

/* Moves the binary in ENTRY to its front, if ENTRY is whole and is for KEY.  */
static bool unwrap(struct binary *entry, const char *key)
{
    size_t offset = sizeof(struct header) + strlen(key);
    if (entry->size <= offset)
        return false;
    struct binary binary = {entry->data + offset, entry->size - offset};
    struct header header = header_for(key, binary);
    if (memcmp(entry->data, &header, sizeof header) != 0 ||
        memcmp(entry->data + sizeof header, key, header.key_size) != 0)
        return false;
    memmove(entry->data, binary.data, binary.size);
    entry->size = binary.size;
    return true;
}

struct binary cache_load(const char *key)
{
    const char *folder = settings()->cache_folder;
    if (!folder)
        return (struct binary){0};
    char *path = entry_path(folder, key);
    struct binary entry = read_own_file(path);
    free(path);
    if (unwrap(&entry, key))
        return entry;
    free(entry.data);
    return (struct binary){0};
}

void cache_make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool write_entry(int file, const char *key, struct binary binary)
{
    struct header header = header_for(key, binary);
    struct iovec parts[] = {
        {&header, sizeof header}, {(void *)key, header.key_size}, {binary.data, binary.size}};
    return writev(file, parts, 3) == (ssize_t)(sizeof header + header.key_size + binary.size);
}

struct stored {
    char *name;
    size_t size;
    struct timespec used;
};

/* Whether NAME is an entry, or what a killed process has left of one.  */
static bool is_entry(int folder, const char *name, struct stat *status)
{
    enum { DIGITS = 16 };
    if (strspn(name, "0123456789abcdef") != DIGITS ||
        (strcmp(name + DIGITS, ".kernel") != 0 && fnmatch(".kernel.??????", name + DIGITS, 0) != 0))
        return false;
    int file = open_own_file(folder, name, status);
    if (file < 0)
        return false;
    char magic[sizeof MAGIC];
    ssize_t length = read(file, magic, sizeof magic);
    close(file);
    return length >= 0 && memcmp(magic, MAGIC, (size_t)length) == 0;
}

static int latest_first(const void *left, const void *right)
{
    struct timespec a = ((const struct stored *)left)->used;
    struct timespec b = ((const struct stored *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                                : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* Keeps the entries that were used last, up to ROOM bytes.  Other processes need no lock against
   this: a reader keeps its open file, and a writer that loses its file stores nothing.  */
static void evict(const char *path, size_t room)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    struct stored *all = NULL;
    size_t count = 0, total = 0;
    struct stat status;
    for (const struct dirent *file; (file = readdir(folder));) {
        if (is_entry(dirfd(folder), file->d_name, &status)) {
            all = xreallocarray(all, count + 1, sizeof *all);
            all[count++] = (struct stored){xasprintf("%s", file->d_name), (size_t)status.st_size,
                                           status.st_mtim};
        }
    }
    if (all)
        qsort(all, count, sizeof *all, latest_first);
    for (size_t i = 0; i < count; i++) {
        if ((total += all[i].size) > room)
            unlinkat(dirfd(folder), all[i].name, 0);
        free(all[i].name);
    }
    free(all);
    closedir(folder);
}

/* A write beyond the process's limit would end it with a signal.  */
static bool may_write(size_t size)
{
    struct rlimit limit;
    return size <= settings()->cache_size && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
           size <= limit.rlim_cur;
}

void cache_store(const char *key, struct binary binary)
{
    const char *folder = settings()->cache_folder;
    size_t size = sizeof(struct header) + strlen(key) + binary.size;
    if (!folder || binary.size == 0 || !may_write(size))
        return;
    char *path = entry_path(folder, key);
    char *temporary = xasprintf("%s.XXXXXX", path);
    cache_make_parents(path);
    evict(folder, settings()->cache_size - size);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file >= 0) {
        bool written = write_entry(file, key, binary);
        if (close(file) != 0 || !written || rename(temporary, path) != 0)
            unlink(temporary);
    }
    free(temporary);
    free(path);
}

/* Each key has a byte of one empty file.  The system releases the locks of a process that dies.  */
int cache_claim(const char *key, bool waits)
{
    if (!settings()->cache_folder)
        return -1;
    char *path = xasprintf("%s/claims", settings()->cache_folder);
    cache_make_parents(path);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    free(path);
    struct flock byte = {
        .l_type = F_WRLCK, .l_start = (off_t)(cache_hash(key, strlen(key)) >> 2), .l_len = 1};
    if (file < 0 || TEMP_FAILURE_RETRY(fcntl(file, waits ? F_OFD_SETLKW : F_OFD_SETLK, &byte)) == 0)
        return file;
    close(file);
    return -1;
}

void cache_release(int claim)
{
    if (claim < 0)
        return;
    /* A child of fork may have the file too.  */
    fcntl(claim, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    close(claim);
}
