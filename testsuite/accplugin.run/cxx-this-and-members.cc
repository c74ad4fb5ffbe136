// Clauses in member functions name the object and its members, inherited ones too.

#include "support/check.h"

enum { N = 11 };

struct Counted {
    long padding = 0;
    int count = N;
};

struct Scaled {
    int scale = 3;
};

class Samples : Counted, Scaled
{
  public:
    int *values = sequence(N, 0, 1), fixed[N] = {}, total = 5;

    ~Samples()
    {
        free(values);
    }

    void multiply()
    {
#pragma acc parallel loop copy(values[0:count])
        for (int i = 0; i < count; i++)
            values[i] *= scale;
    }

    void reverse()
    {
#pragma acc enter data copyin(this)
#pragma acc enter data copyin(this->values[0:this->count])
        scale = 1;
#pragma acc update device(scale)
#pragma acc parallel loop present(this[0:1], values[0:count])
        for (int i = 0; i < count; i++)
            fixed[i] = from_end(i) + scale;
#pragma acc update self(fixed[0:count])
#pragma acc exit data delete (values [0:count], this [0:1])
    }

    void add_up()
    {
#pragma acc parallel loop reduction(+ : total) copyin(fixed)
        for (int i = 0; i < N; i++)
            total += fixed[i];
    }

    int largest() const
    {
        int most = 0;
#pragma acc parallel loop reduction(max : most) firstprivate(scale)
        for (int i = 0; i < count; i++)
            most = fixed[i] * scale > most ? fixed[i] * scale : most;
        return most;
    }

  private:
#pragma acc routine seq
    int from_end(int i) const
    {
        return values[count - 1 - i];
    }
};

int main()
{
    Samples samples;
    samples.multiply();
    CHECK_EACH(i, N, samples.values[i], 3 * i);
    samples.reverse();
    CHECK_EACH(i, N, samples.fixed[i], 3 * (N - 1 - i) + 1);
    samples.add_up();
    CHECK_EQUAL(samples.total, 5 + 3 * N * (N - 1) / 2 + N);
    CHECK_EQUAL(samples.largest(), 3 * (N - 1) + 1);
}
