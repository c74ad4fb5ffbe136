# Makes each loop of a Fortran benchmark that has directives a "do concurrent" without any.
/!\$acc (parallel )?loop/ {
    N
    N
    s/.*(reduction(\([^)]*\)))\n(.*)/\3 reduce\2/
    s/.*\n//
    s/do ([a-z]+ = [^,]*), (.*[^ ]) reduce/do concurrent (\1:\2) reduce/
    s/do ([a-z]+ = [^,]*), (.*)/do concurrent (\1:\2)/
}
