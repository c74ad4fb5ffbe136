/* An unknown word gets the nearest known one, and a word of the PGI Accelerator model its modern
   equivalent.  No error hides another.  */

void f(int n, double *a)
{
#pragma acc kernel /* { dg-error "did you mean 'kernels'" } */
    ;
#pragma acc hostdata use_device(a) /* { dg-error "did you mean 'host_data'" } */
    ;
#pragma acc parallel copy_in(a[0:n]) numgangs(2) /* { dg-error "did you mean 'copyin'" } */
    /* { dg-error "did you mean 'num_gangs'" "" { target *-*-* } .-1 } */
    ;
#pragma acc parallel xylophone /* { dg-error "clause 'xylophone'(?!;)" } */
    ;
#pragma acc region /* { dg-error "old spelling: write 'kernels'" } */
    ;
#pragma acc data region copy(a[0:n]) /* { dg-error "old spelling: write just 'data'" } */
    ;
#pragma acc mirror(a) /* { dg-error "write 'declare create'" } */
#pragma acc reflected(a) /* { dg-error "write 'declare present'" } */
#pragma acc kernels deviceid(1) /* { dg-error "'set device_num'" } */
    {
#pragma acc for /* { dg-error "write 'loop'" } */
        for (int i = 0; i < n; i++)
#pragma acc loop shortloop /* { dg-error "'shortloop'; it is an old spelling: remove it" } */
            for (int j = 0; j < n; j++)
#pragma acc loop unroll(4) /* { dg-error "'unroll'; it is an old spelling: remove it" } */
                for (int k = 0; k < n; k++)
                    a[k] = 0;
    }
}
