/* A file without compute regions gets no device code.  */

#ifndef _OPENACC
#error the plugin defines _OPENACC
#endif

int twice(int x)
{
    _Pragma("GCC diagnostic push") return 2 * x;
    _Pragma("GCC diagnostic pop")
}

/* { dg-final { scan-no-file cu } } */
/* { dg-final { scan-file-not s {accrt_|acc_unit} } } */
