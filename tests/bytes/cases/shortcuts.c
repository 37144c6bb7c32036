/* What the fast tree does in a shorter way. gcc prints the same. */
#include <stdio.h>

struct pair { int *p; long n; };
struct odd { char c[3]; };

struct pair next(struct pair a, struct odd o) { a.p++; a.n += o.c[2]; return a; }
int twice(int n) { return 2 * n; }
int square(int n) { return n * n; }

int main(void)
{
    int a[3] = {1, 2, 3}, *p = a, (*f[])(int) = {twice, square}, n = 0;
    char unassigned[2], copy[2];
    struct pair s = {a, 10};
    struct odd o = {{1, 2, 3}};
    double zero = 0, nan = zero / zero;

    s = next(next(s, o), o);
    printf("%d %ld\n", *s.p, s.n);
    for (int i = 0; i < 4; i++)
        printf("%d ", f[i % 2](i + 2));
    *p++ += 5;
    a[n++] *= 2;
    printf("%d %d\n", a[0], (*p)++);
    unassigned[0] = 'x';
    for (int i = 0; i < 2; i++)
        copy[i] = unassigned[i];
    if (!(nan < 1) && !(nan >= 1) && nan != 0 && (n ? p : 0) && !(n == 0 || -0.0))
        printf("%c\n", copy[0]);
    return 0;
}
