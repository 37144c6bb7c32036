#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct entry { int key; const char *name; };
static int by_key(const void *a, const void *b) { return ((const struct entry *)a)->key - ((const struct entry *)b)->key; }
static void last(void) { puts("last"); }
static void first(void) { puts("first"); }

int main(void)
{
    char text[32] = "one, two,,three", field[8], *end;
    double (*function)(double) = sqrt, whole;
    int exponent;

    for (char *word = strtok(text, ", "); word; word = strtok(NULL, ", "))
        printf("%s/", word);
    strncat(strcat(strcpy(text, "ab"), "cab"), "cdef", 2);
    memmove(text + 1, text, 4);
    printf("%s %d %s %s %s %s\n", text, (int)strlen(text), strchr(text, 'b'), strrchr(text, 'a'), strstr(text, "ca"), strpbrk(text, "dc"));
    memset(field, 'x', sizeof field);
    strncpy(field, "hi", 4);
    printf("%d %c %d %d %d %d %d\n", field[3], field[4], (int)strspn(text, "ab"), (int)strcspn(text, "d"),
           strchr(text, 0) == text + 7, !strchr(text, 'z'), (int)((char *)memchr(field, 'x', 8) - field));
    printf("%d %d %d %d\n", strcmp("a", "b") < 0, strncmp("abc", "abd", 2), memcmp("\xff", "a", 1) > 0, strcmp("b", "") > 0);
    printf("%d %d %d %c %c\n", !!isalpha('a'), !!isdigit(EOF), !!ispunct('!'), toupper('q'), tolower('1'));
    printf("%ld ", strtol(" -0x1Fz", &end, 0));
    printf("%s %d %g %llu %d %d %d\n", end, atoi("42abc"), atof("1.5e2"), strtoull("777", NULL, 8), abs(-3), div(-7, 2).quot, (int)ldiv(7, 2).rem);
    printf("%g %g %g %g %ld %d ", function(16), pow(2, 10), fmod(7, 4), floorf(-1.5f), lround(2.5), isnan(NAN) != 0);
    printf("%g ", frexp(12, &exponent) + modf(2.25, &whole));
    printf("%d %g %g %g\n", exponent, whole, DBL_EPSILON, FLT_MAX);
    printf("%d %lld %u %d %d\n", INT_MIN, LLONG_MAX, UINT32_MAX, (int)sizeof(int64_t), (uint8_t)300);

    struct entry table[] = {{3, "c"}, {1, "a"}, {4, "d"}, {2, "b"}, {5, "e"}}, wanted = {4, ""};
    char names[][4] = {"to", "be", "or"};
    qsort(table, 5, sizeof *table, by_key);
    qsort(names, 3, sizeof *names, (int (*)(const void *, const void *))strcmp);
    for (int i = 0; i < 5; i++)
        fputs(table[i].name, stdout);
    printf(" %s %s %s\n", ((struct entry *)bsearch(&wanted, table, 5, sizeof *table, by_key))->name, names[0], names[2]);

    FILE *file = tmpfile();
    fprintf(file, "%d line\n", 12);
    fwrite(&whole, sizeof whole, 1, file);
    printf("%ld ", ftell(file));
    rewind(file);
    fscanf(file, "%d", &exponent);
    printf("%d %ld ", exponent, ftell(file));
    fseek(file, -8, SEEK_END);
    whole = 0;
    exponent = (int)fread(&whole, sizeof whole, 2, file);
    printf("%d %g %d\n", exponent, whole, feof(file) != 0);
    fclose(file);

    time_t moment = 1000000000;
    strftime(text, sizeof text, "%Y-%m-%d %H:%M %a", gmtime(&moment));
    printf("%s %s", text, asctime(gmtime(&moment)));
    assert(clock() >= 0 && rand() <= RAND_MAX);
    atexit(last);
    atexit(first);
    exit(EXIT_SUCCESS);
}
