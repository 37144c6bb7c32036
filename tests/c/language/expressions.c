#include <stdbool.h>
#include <stdio.h>

static int calls;
static int next(void) { return ++calls; }

int main(void)
{
    unsigned char byte = 250;
    signed char small = 127;
    unsigned u = 1;
    long long big = 1;
    float f = 0.1f;
    bool yes = 0.5, no = NULL;
    int a[4] = {0}, *p = a;

    byte += 10, small++;
    printf("%d %d %d %d\n", byte, small, yes + yes, no);
    printf("%d %d %d %d\n", -1 < u, -1 < big, -1LL < u, (byte - 5) / 2u > 100);
    printf("%d %d %d %d %u\n", -7 / 2, -7 % 2, -8 >> 1, ~5 & 0xff ^ 3 | 256, ~u >> 28);
    printf("%lld %llu %x\n", big << 40, 0xFFFFFFFFFFFFFFFF / 3, -u);
    printf("%d %d %d %d %d\n", (int)sizeof 2147483648, (int)sizeof 0x80000000, (int)sizeof 'a', (int)sizeof(f + 1), 017);
    printf("%d %.10f %g %d %g\n", f == 0.1, f * 3, 7 / 2 * 1.0, (int)-2.9, 0x1.8p1);
    printf("%d %d %d %d %s\n", '\377', '\x41', '\0', "a\tb\101"[3], "\u00e9");
    a[next()] += 5;
    *++p *= 2.5;
    *p++ -= 1;
    printf("%d %d %d %d\n", calls, a[1], (int)(p - a), 1[a]);
    printf("%d %d %d %d\n", 0 && next(), 2 || next(), 0.5 && p, !p);
    printf("%d %g %d\n", calls, u ? 1 : 2.5, (int)sizeof(next(), byte));
    printf("%d %d\n", calls, *(calls ? p - 1 : 0));
}
