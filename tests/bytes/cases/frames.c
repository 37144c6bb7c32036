#include <stdarg.h>
#include <stdlib.h>

struct s { char c; int *p; };
int total = 3;

int sum(int n, ...)
{
    va_list l;
    int v[n];
    va_start(l, n);
    for (int i = 0; i < n; i++) v[i] = va_arg(l, int);
    va_end(l);
    return v[0] + v[1];
}

int main(void)
{
    struct s r = {'a', malloc(8)};
    r.p[0] = 7;
    total = sum(2, 5, 6);
    return 0;
}
