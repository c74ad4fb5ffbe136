// { dg-shouldfail "new asks for more than ACCOFFLOAD_HEAP_SIZE" }
// { dg-require separate-memory }
// { dg-set-target-env-var ACCOFFLOAD_HEAP_SIZE 65536 }
// { dg-output {\.cc:100: .* 400000 bytes.*ACCOFFLOAD_HEAP_SIZE} }

int main()
{
    static int *blocks[1];
#pragma acc serial copyout(blocks)
#line 100
    blocks[0] = new int[100000];
    return blocks[0] ? 0 : 2;
}
