// A clause is checked against the types of each instance.

template <class T> T all_bits(const T *a, int n)
{
    T bits = 0;
#pragma acc parallel loop reduction(| : bits) copyin(a[0:n]) // { dg-error "cannot reduce" }
    for (int i = 0; i < n; i++)
        bits += a[i];
    return bits;
}

template int all_bits(const int *, int);
template float all_bits(const float *, int);
