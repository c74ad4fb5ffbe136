// Constructors and destructors run on the device, once each and in order, however a scope ends.

#include "support/check.h"

enum { N = 10 };

// Appends a digit to a log when it is made, and another when it ends.
struct Tracer {
    long &log;
    int digit;

    Tracer(long &log, int digit) : log(log), digit(digit)
    {
        log = 10 * log + digit;
    }
    Tracer(const Tracer &other) : Tracer(other.log, other.digit + 1)
    {
    }
    ~Tracer()
    {
        log = 10 * log + digit + 5;
    }
};

static Tracer made(long &log)
{
    return Tracer(log, 3);
}

class Buffer
{
    int *cells;

  public:
    explicit Buffer(int n) : cells(new int[n]())
    {
    }
    Buffer(const Buffer &) = delete;
    ~Buffer()
    {
        delete[] cells;
    }
    int &operator[](int i)
    {
        return cells[i];
    }
};

struct Seven {
    int value = 7;
};

int main()
{
    long logs[N] = {};
#pragma acc parallel loop vector_length(4)
    for (int i = 0; i < N; i++) {
        Tracer outer(logs[i], 1);
        if (i % 2)
            continue;
        Tracer copy = outer;
        made(logs[i]);
        copy.digit = 4;
    }
    CHECK_EACH(i, N, logs[i], i % 2 ? 16 : 123896);

    // Oclgrind takes a block that passes from one lane to another for a race.
#pragma acc serial loop
    for (int i = 0; i < N; i++) {
        Buffer buffer(i + 2);
        Seven sevens[3];
        logs[i] = 0;
        Tracer *tracer = new Tracer(logs[i], 2);
        buffer[i + 1] += sevens[i % 3].value;
        delete tracer;
        logs[i] = 100 * logs[i] + buffer[0] + buffer[i + 1];
    }
    CHECK_EACH(i, N, logs[i], 2707);
}
