/* Two structs have the same members. Do they have the same size? */
#include <stdio.h>

struct loose {
    char first;
    long count;
    char second;
    double weight;
};

struct tight {
    char first, second;
    long count;
    double weight;
};

int main(void)
{
    printf("%zu %zu\n", sizeof(struct loose), sizeof(struct tight));
    return 0;
}
