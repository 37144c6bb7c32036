/* Heapsort exercises an array that is passed as a pointer, and a function that swaps two of its elements. */
#include <stdio.h>

#define COUNT 20000

static int numbers[COUNT];

static void swap(int *a, int *b)
{
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void sift(int *heap, int root, int size)
{
    for (int child; (child = 2 * root + 1) < size; root = child) {
        if (child + 1 < size && heap[child + 1] > heap[child])
            child++;
        if (heap[root] >= heap[child])
            return;
        swap(&heap[root], &heap[child]);
    }
}

int main(void)
{
    int seed = 1, check = 0;
    for (int pass = 0; pass < 12; pass++) {
        for (int i = 0; i < COUNT; i++)
            numbers[i] = seed = (seed * 1229 + 351750) % 1664501;
        for (int i = COUNT / 2; i-- > 0;)
            sift(numbers, i, COUNT);
        for (int i = COUNT - 1; i > 0; i--) {
            swap(numbers, numbers + i);
            sift(numbers, 0, i);
        }
        check += numbers[COUNT / 3];
    }
    printf("%d\n", check);
    return 0;
}
