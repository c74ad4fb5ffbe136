// Errors in clauses are found in member functions.

struct Holder {
    int *values;

    void move(int n)
    {
#pragma acc update device(valuse[0:n]) // { dg-error "'valuse' was not declared" }
#pragma acc update device(values[2:]) // { dg-error "needs a length" }
#pragma acc updat device(values[0:n]) // { dg-error "did you mean 'update'" }
    }
};

void uses(Holder &holder)
{
    holder.move(1);
}
