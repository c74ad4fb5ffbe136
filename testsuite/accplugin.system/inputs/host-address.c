/* Usage: host-address load|store|atomic|copy host|device|released

   A region makes that access to that kind of memory.  */

#include <openacc.h>
#include <stdint.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    static int seen;
    int on_host[2] = {0};
    int *on_device = acc_malloc(sizeof on_host);
    /* The runtime would refuse a host address in an integer.  */
    double address = (double)(uintptr_t)(strcmp(argv[2], "host") == 0 ? on_host : on_device);
    if (strcmp(argv[2], "released") == 0) {
        acc_shutdown(acc_get_device_type());
        acc_init(acc_get_device_type());
    }
    char access = argv[1][0];
#pragma acc serial copy(seen)
    {
        int *p = (int *)(uintptr_t)address;
        if (access == 'l') {
            seen = *p;
        } else if (access == 's') {
            *p = 1;
        } else if (access == 'a') {
#pragma acc atomic
            *p += 1;
        } else {
            memmove(p, p + 1, (size_t)argc);
        }
    }
    return 0;
}
