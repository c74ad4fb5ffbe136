/* Solves a screened Poisson equation on a square grid by Jacobi iteration:

       (4 + SCREENING) u[i][j] - (the four neighbours of u[i][j]) = f[i][j]

   f is made from a known solution, so the answer can be checked.

   Usage: jacobi [GRID-SIZE]  */

#include <math.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SCREENING 0.25
#define TOLERANCE 1e-10
#define MAX_SWEEPS 2000

/* Writes the next iterate after U to NEXT, and returns the largest change.  */
static double sweep(int n, const double *u, const double *f, double *next)
{
    double change = 0;
#pragma acc parallel loop default(present) reduction(max:change)
    for (int i = 1; i < n - 1; i++) {
#pragma acc loop reduction(max:change)
        for (int j = 1; j < n - 1; j++) {
            int at = i * n + j;
            next[at] = (f[at] + u[at - n] + u[at + n] + u[at - 1] + u[at + 1]) / (4 + SCREENING);
            change = fmax(change, fabs(next[at] - u[at]));
        }
    }
    return change;
}

/* Iterates U to convergence, and returns the number of sweeps.  The grids stay on the device.  */
static int solve(int n, double *u, const double *f, double *scratch)
{
    int sweeps = 0;
#pragma acc data copy(u[0:n * n]) copyin(f[0:n * n], scratch[0:n * n])
    for (double change = INFINITY; change > TOLERANCE && sweeps < MAX_SWEEPS; sweeps += 2) {
        sweep(n, u, f, scratch);
        change = sweep(n, scratch, f, u);
    }
    return sweeps;
}

/* A solution that is zero on the border, and the right-hand side that has it.  */
static void make_problem(int n, double *exact, double *f)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            exact[i * n + j] = sin(M_PI * i / (n - 1)) * sin(3 * M_PI * j / (n - 1));
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            const double *u = &exact[i * n + j];
            f[i * n + j] = (4 + SCREENING) * u[0] - u[-n] - u[n] - u[-1] - u[1];
        }
}

static double *new_grid(int n)
{
    double *grid = calloc((size_t)n * n, sizeof *grid);
    if (!grid) {
        perror("jacobi");
        exit(EXIT_FAILURE);
    }
    return grid;
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(int argc, char **argv)
{
    long size = argc > 1 ? strtol(argv[1], NULL, 10) : 1024;
    if (size < 3 || size > 40000) {
        fprintf(stderr, "usage: jacobi [GRID-SIZE], from 3 to 40000\n");
        return EXIT_FAILURE;
    }
    int n = (int)size;

    acc_device_t type = acc_get_device_type();
    printf("device: %s\n",
           acc_get_property_string(acc_get_device_num(type), type, acc_property_name));

    double *exact = new_grid(n), *f = new_grid(n), *u = new_grid(n), *scratch = new_grid(n);
    make_problem(n, exact, f);

    double start = seconds();
    int sweeps = solve(n, u, f, scratch);
    double elapsed = seconds() - start;

    double error = 0;
    for (int at = 0; at < n * n; at++)
        error = isnan(u[at]) ? INFINITY : fmax(error, fabs(u[at] - exact[at]));
    /* The error is at most the last change times 4 / SCREENING.  */
    int correct = error < 2 * TOLERANCE * 4 / SCREENING;

    printf("result: %s, largest error %.1e after %d sweeps of %d x %d\n",
           correct ? "correct" : "WRONG", error, sweeps, n, n);
    printf("time:   %.2f s, including transfers and any kernel compilation\n", elapsed);

    free(exact);
    free(f);
    free(u);
    free(scratch);
    return correct ? EXIT_SUCCESS : EXIT_FAILURE;
}
