/* C passes every actual by value. How can swap change x and y? */
#include <stdio.h>

void swap(int *p, int *q)
{
    int kept = *p;
    *p = *q;
    *q = kept;
}

int main(void)
{
    int x = 1, y = 2;
    swap(&x, &y);
    printf("%d %d\n", x, y);
    return 0;
}
