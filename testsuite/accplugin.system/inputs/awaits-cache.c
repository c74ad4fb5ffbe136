/* Runs one region, and then waits until the pattern in its argument matches two files.  It is linked
   with a file whose region never runs.  */

#include <glob.h>
#include <unistd.h>

int main(int count, char **arguments)
{
#pragma acc serial copy(count)
    count = 0;
    for (size_t found = 0; found < 2; usleep(10000)) {
        glob_t files = {0};
        glob(arguments[1], 0, NULL, &files);
        found = files.gl_pathc;
        globfree(&files);
    }
    return count;
}
