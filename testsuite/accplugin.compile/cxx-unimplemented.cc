// A container that cannot be mapped stops the compilation.

#include <vector>

void nested_vectors(std::vector<std::vector<int>> &rows)
{
#pragma acc serial // { dg-message "use one flat vector" }
    rows[0][0] = 1;
}
