/* How many copies of n are there when the recursion is deepest? */
#include <stdio.h>

int factorial(int n)
{
    if (n <= 1)
        return 1;
    return n * factorial(n - 1);
}

int main(void)
{
    printf("%d\n", factorial(3));
    return 0;
}
