// A class template maps itself and its buffer, and its member functions run in and launch compute regions.
#include <cstdio>

template <class T> class Series
{
    int len;
    T *val;

  public:
    explicit Series(int n)
        : len(n), val(new T[n]){
#pragma acc enter data copyin(this[0:1])
#pragma acc enter data create(val[0:len])
                  } Series(const Series &) = delete;
    ~Series()
    {
#pragma acc exit data delete (val [0:len])
#pragma acc exit data delete (this [0:1])
        delete[] val;
    }
#pragma acc routine seq
    T &at(int i)
    {
        return val[i];
    }
    void ramp(T slope)
    {
#pragma acc parallel loop present(this[0:1])
        for (int i = 0; i < len; i++)
            at(i) = slope * i;
    }
    void fetch()
    {
#pragma acc update self(val[0:len])
    }
};

int main()
{
    int n = 777, bad = 0;
    Series<double> a(n);
    Series<int> b(n);
    a.ramp(0.5);
    b.ramp(3);
#pragma acc parallel loop present(a, b)
    for (int i = 0; i < n; i++)
        a.at(i) += b.at(n - 1 - i);
    a.fetch();
    for (int i = 0; i < n; i++)
        bad += a.at(i) != 0.5 * i + 3 * (n - 1 - i);
    if (bad)
        std::printf("%d wrong values\n", bad);
    return bad != 0;
}
