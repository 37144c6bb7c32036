#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static void say(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

int main(void)
{
    char text[8], word[20], rest[20], letter;
    int count, a, b, c;
    float f;
    double d;
    short h;

    printf("[%5d|%-5d|%05d|%+d|% d|%.3d|%6.3d|%.0d|%*d|%-*d]\n", 42, 42, -42, 42, 42, 7, -7, 0, -4, 1, 3, 2);
    printf("[%#x|%#08X|%#o|%#o|%u|%hhd|%hu|%lld|%%|%3c|%p]\n", 255, 255, 8, 0, -1, 200, -1, -9223372036854775807LL - 1, 'x', NULL);
    printf("[%f|%8.2f|%-8.1e|%G|%g|%#g|%#.0f|%+07.1f|%.*f|%a]\n", 1.5, -2.345, 12345.678, 1e-10, 100000.0, 1.0, 3.0, 2.25, -1, 0.1, 1.0);
    printf("[%f|%05F|%f|%g]\n", INFINITY, -INFINITY, NAN, -0.0);
    printf("[%s|%6s|%-6s|%.2s%n]\n", "abc", "abc", "abc", "abc", &count);
    a = snprintf(text, sizeof text, "%d-%s", count, "too long");
    say("%d %s %d %.1f %c\n", a, text, snprintf(NULL, 0, "%d", 1234), 2.0f, 'z');

    count = scanf("%d,%i %x%f %lf %hd %c%5s%*s %[^\n]", &a, &b, &c, &f, &d, &h, &letter, word, rest);
    printf("%d: %d %d %d %g %g %d %c %s <%s>\n", count, a, b, c, f, d, h, letter, word, rest);
    printf("%d ", scanf("%d", &a));
    printf("%c ", getchar());
    ungetc('!', stdin);
    printf("%s", fgets(rest, sizeof rest, stdin));
    printf("%d ", scanf("%d", &a));
    printf("%d\n", feof(stdin) != 0);
    count = sscanf("12345 ab-9 50%", "%2d%d %[a-z-]%n9 %*d%%", &a, &b, word, &c);
    printf("%d %d %d %s %d\n", count, a, b, word, c);
}
