#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#define SHOW(...) puts(TEXT(__VA_ARGS__))
#define TEXT(...) #__VA_ARGS__
#define self self + 1
#define ping pong * 2
#define pong ping * 3
#define twice(n) (n) + (n)
#define apply(f, n) f(n)
#define join(a, b) a##b
#define three(a, b, c) a ## b ## c
#define nothing
#define later twice
#define none() 7
#define report(format, ...) printf(format, __VA_ARGS__)
#define LONG_ONE 1 + \
2
#if defined LONG_ONE && !defined(short_one) && LONG_ONE == 3 && (1 ? 2 : 1 / 0) && 'a' == 97 && -1 > 0u
#define CHOSEN "first"
#elif 1 / 0
#error not evaluated
#else
This is skipped, so @ and 1x2 may stand here.
#endif
#if 0
#if garbage (
#else
#endif
#elif UINT_MAX + 1 == 4294967296 && INT64_MIN < 0 && unknown == 0
#define WIDE "wide"
#endif
#pragma anything at all
#
int main(void)
{
    SHOW(self, ping, pong);
    SHOW(twice(twice(1)), apply(twice, (2, 3)), later(4), later, none());
    SHOW(join(x, 1), join(, y), join(z, ), three(1, , 3), three(, , ), join(no, thing)end, join(<, <=));
    SHOW(  a   "b\n"  '\''  /* c */ d);
    report("%s %s %d %s\n", CHOSEN, WIDE, __LINE__, __func__);
#undef twice
    SHOW(twice(5));
#line 100
    pri\
ntf("%d\n", LONG_ONE * 2); // a comment that goes on \
    puts("hidden");
    printf("%d\n", __LINE__);
}
