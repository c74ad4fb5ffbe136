// kernels, host_data, declare, atomic and private work on the members of a class template.

#include <openacc.h>

#include "support/check.h"

enum { N = 14 };

template <class T> struct Pair {
    T low, high;
};

template <class T> struct Signal {
    T *samples;
    int length, queue = 2;
    int odd = 0;

    void accumulate()
    {
#pragma acc kernels present(samples[0:length]) async(queue)
        for (int i = 1; i < length; i++)
            samples[i] += samples[i - 1];
#pragma acc wait(queue) if (length > 0)
    }

    void count_odd()
    {
        Pair<T> pair;
        T halves[N];
#pragma acc declare create(halves)
#pragma acc parallel loop tile(4) private(pair) present(samples[0:length]) copy(odd)
        for (int i = 0; i < length; i++) {
            halves[i] = samples[i] / 2;
            pair = {halves[i], samples[i] - halves[i]};
#pragma acc atomic update
            odd += pair.low != pair.high;
        }
    }

    T *on_device() const
    {
        T *address;
#pragma acc host_data use_device(samples)
        address = samples;
        return address;
    }
};

int main()
{
    long samples[N];
    for (long &sample : samples)
        sample = 3;
    Signal<long> signal = {samples, N};
#pragma acc data copy(samples)
    {
        signal.accumulate();
        signal.count_odd();
        CHECK(signal.on_device() == acc_deviceptr(samples) && signal.samples == samples);
    }
    CHECK_EACH(i, N, samples[i], 3 * (i + 1));
    CHECK_EQUAL(signal.odd, N / 2);
}
