/* A call of sum may have any number of actuals. How does sum find the first? */
#include <stdarg.h>
#include <stdio.h>

int sum(int count, ...)
{
    va_list next;
    int total = 0;
    va_start(next, count);
    while (count-- > 0)
        total += va_arg(next, int);
    va_end(next);
    return total;
}

int main(void)
{
    printf("%d\n", sum(3, 10, 20, 30));
    return 0;
}
