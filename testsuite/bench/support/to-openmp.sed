# Makes a benchmark's OpenMP loops target constructs, and spells its data clauses as OpenMP does.
/^#pragma acc (parallel|loop|routine)/d
s/^#pragma omp parallel for/#pragma omp target teams distribute parallel for/
s/^#pragma acc data/#pragma omp target data/
s/\bcopyin\(/map(to: /g
s/\bcopyout\(/map(from: /g
s/\bcopy\(/map(tofrom: /g
