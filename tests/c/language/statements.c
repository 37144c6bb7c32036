#include <stdio.h>

static void copy(char *to, const char *from, int count)
{
    int turns = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--turns > 0);
    }
}

int main(void)
{
    char text[9] = "";
    copy(text, "abcdefgh", 7);
    puts(text);
    for (int i = -1, j = 9; i < j; i++, j--) {
        switch (i) {
        default: putchar('d');
        case 1: putchar('1'); break;
        case -1: continue;
        case 'a' - 95: { int k = i; while (1) if (k++ > 3) break; printf("%d", k); }
        }
        putchar(' ');
    }
    switch (4294967295u) case -1: puts("wrapped");

    int n = 0;
    goto inside;
    while (n < 3) {
        printf("top ");
    inside:
        if (n++ == 1) continue;
        if (n) if (n == 3) goto n; else printf("else ");
    }
n:  do ; while (0);
    printf("%d\n", n);
}
