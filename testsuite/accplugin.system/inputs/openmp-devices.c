/* Prints the number of devices, and whether the region of the default one ran on the host.  */

#include <omp.h>
#include <stdio.h>

int main(void)
{
    int on_host = -1, a[64];
#pragma omp target teams distribute parallel for map(from : on_host, a)
    for (int i = 0; i < 64; i++) {
        a[i] = i;
        on_host = omp_is_initial_device();
    }
    printf("devices %d, on host %d\n", omp_get_num_devices(), on_host);
    return a[63] != 63;
}
