#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct point { int x, y; } Point;
typedef int Row[3];
struct shape { char name[6]; Point corner[2]; union { int n; double d; } size; const struct shape *next; };
struct tail { int count; short items[]; };
enum colour { RED, GREEN = 5, BLUE, LAST = BLUE * 2 + sizeof(char) };

int tentative; int tentative; extern int tentative;
int open[] = {[4] = 1, 2, [1] = 3};
Row grid[] = {1, 2, 3, {4}, 5};
struct shape shapes[] = {{"box", 1, 2, 3, 4, {.d = 0.5}, shapes + 1}, {.corner[1].x = 7, 8, .name = {"dot"}}};
char exact[3] = "abc", *words[] = {"one", "two" "three"};
int *inside = &grid[1][0] + 3, *made = (int[]){10, 20};
static char room[offsetof(struct shape, corner[1].y)];

static int add(int a, int b) { return a + b; }
static int (*choose(int n))(int, int) { return n ? add : NULL; }
static Point moved(Point p, int by) { p.x += by; return p; }
static int counter(void) { static int calls = 10; return calls++; }
static int corner(int rows, int columns, int m[rows][columns]) { return m[rows - 1][columns - 1] + (int)sizeof *m; }

static double total(int count, ...)
{
    va_list list, again;
    double sum = 0;
    va_start(list, count);
    va_copy(again, list);
    while (count--)
        sum += va_arg(list, int), sum += va_arg(list, double);
    sum += va_arg(list, Point).y + va_arg(again, int);
    va_end(list);
    return sum;
}

int main(int argc, char **argv)
{
    printf("%d %d %d\n", argc, argv[1] == NULL, tentative);
    printf("%d %d %d %d\n", (int)(sizeof open / sizeof *open), open[1], open[4], open[5]);
    printf("%d %d %d %d\n", (int)(sizeof grid / sizeof(Row)), grid[1][1], *inside, made[1]);
    printf("%s %d %g %s %d %d\n", shapes->name, shapes->corner[1].y, shapes->size.d, shapes->next->name,
           shapes[1].corner[1].x, shapes[1].corner[1].y);
    printf("%.3s %s %d %d %d\n", exact, words[1], LAST, (int)sizeof room, (int)sizeof(struct tail));

    Point a = {.y = 2}, b = a, pair[2] = {b, {5, 6}, [1] = {7}};
    printf("%d %d %d %d %d\n", (*choose(1))(1, 2), moved(a, 9).x, a.x, pair[1].y, moved((Point){3, 4}, 1).x);
    counter();
    printf("%d %g\n", counter(), total(2, 'a', 0.5f, 2, 1.0, b));

    int n = 3, m[n][n + 1];
    typedef char Text[n++];
    m[2][3] = 100;
    printf("%d %d %d %d\n", corner(3, 4, m), (int)sizeof m, (int)sizeof(Text), (int)sizeof(int[n]));
    {
        int Point = 1, tentative = 2;
        struct point { char c; };
        { extern int tentative; printf("%d %d %d\n", Point, tentative, (int)sizeof(struct point)); }
    }

    struct tail *t = malloc(sizeof *t + 2 * sizeof(short));
    char letters[] = {"abc"[1], {{'c'}}};
    t->items[1] = letters[1] - letters[0];
    return t->items[1] - 1;
}
