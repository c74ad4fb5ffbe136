/* Each activation of a recursive function has its own variables.  */

#include "support/check.h"

struct pair {
    int depth, sum;
};

static int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static void count_paths(int steps, const int *callers, int *total)
{
    int own[2] = {callers[1], callers[0] + steps};
    for (int i = 1; i <= 2 && i <= steps; i++)
        count_paths(steps - i, own, total);
    *total += own[0] + 3 * own[1];
}

static struct pair descend(struct pair from, int a, int b)
{
    if (from.depth == 0)
        return from;
    struct pair below = descend((struct pair){from.depth - 1, from.sum + a}, b, a);
    return (struct pair){below.depth + 1, below.sum * 2 + from.sum};
}

static int all(int k)
{
    int start[2] = {1, k}, total = 0;
    count_paths(k, start, &total);
    return fibonacci(k) + total + descend((struct pair){k, 1}, 2, 5).sum;
}

int main(void)
{
    CHECK_SAME_AS_HOST(all, 8);
}
