/* Matching file names against wildcard patterns exercises walking pointers over strings, switch and
 * recursion. */
#include <stdio.h>
#include <string.h>

#define NAMES 17000
#define PATTERNS 6

static unsigned seed = 1;

static int roll(int n)
{
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 16) % n;
}

static int match(const char *p, const char *s)
{
    for (; *p; p++, s++) {
        switch (*p) {
        case '*':
            do {
                if (match(p + 1, s))
                    return 1;
            } while (*s++);
            return 0;
        case '?':
            if (*s == '\0')
                return 0;
            break;
        case '[': {
            int found = 0;
            while (*++p != ']')
                if (*p == *s)
                    found = 1;
            if (!found)
                return 0;
            break;
        }
        default:
            if (*p != *s)
                return 0;
        }
    }
    return *s == '\0';
}

static void invent(char *name)
{
    static const char *endings[] = {".c", ".h", ".txt", ".o"};
    char *p = name;
    for (int n = 5 + roll(15); n > 0; n--)
        *p++ = 'a' + roll(5);
    *p = '\0';
    strcat(name, endings[roll(4)]);
}

int main(void)
{
    const char *patterns[PATTERNS] = {"*.[ch]",      "a*b*c*.txt", "*ab?d*",
                                      "[abc]??*e.?", "*a*a*a*a*",  "*[de][de]c*.o"};
    int counts[PATTERNS] = {0};
    char name[32];
    for (int i = 0; i < NAMES; i++) {
        invent(name);
        for (int k = 0; k < PATTERNS; k++)
            counts[k] += match(patterns[k], name);
    }
    for (int k = 0; k < PATTERNS; k++)
        printf("%d%c", counts[k], k < PATTERNS - 1 ? ' ' : '\n');
    return 0;
}
