/* The functions of single-lane-code-steers-loops.c, which defines NAME and ACC.  */

static void NAME(under_conditionals)(grid a)
{
    ACC(parallel loop gang num_gangs(2) vector_length(8) copy(a[0:ROWS]))
    for (int r = 0; r < ROWS; r++) {
        if (a[r][0]++ % 2) {
            ACC(loop vector)
            for (int i = 0; i < N; i++)
                a[r][i] *= 2;
        } else if (r > 1) {
            a[r][1] = -1;
            ACC(loop vector)
            for (int i = 0; i < N; i++)
                a[r][i] -= 7;
        }
        switch (r % 3) {
        case 0: break;
        case 1: a[r][2] += a[r][N - 1]; /* fall through */
        default:
            ACC(loop vector)
            for (int i = 0; i < N; i++)
                a[r][i] += i;
        }
    }
}

static void NAME(until_converged)(grid a)
{
    ACC(parallel loop gang num_gangs(4) vector_length(8) copy(a[0:ROWS]))
    for (int r = 0; r < ROWS; r++) {
        int passes = 0;
        while (1) {
            int sum = 0;
            ACC(loop vector reduction(+:sum))
            for (int i = 0; i < N; i++)
                sum += a[r][i];
            if (sum < 30)
                break;
            passes++;
            ACC(loop vector)
            for (int i = 0; i < N; i++)
                a[r][i] /= 2;
        }
        a[r][0] = passes;
    }
}

/* Each step reads what other lanes wrote in the step before.  */
static void NAME(time_steps)(grid a)
{
    ACC(parallel num_gangs(1) num_workers(2) vector_length(8) copy(a[0:ROWS]))
    for (int r = 1; r < ROWS; r++) {
        ACC(loop worker vector)
        for (int i = 0; i < N; i++)
            a[r][i] += a[r - 1][(i + 1) % N] - a[r - 1][N - 1 - i];
    }
}
