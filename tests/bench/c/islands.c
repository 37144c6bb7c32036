/* Measuring islands on a map by flood filling exercises a two-dimensional array, recursion and a struct
 * filled in through a pointer. */
#include <stdio.h>

#define MAPS 550
#define ROWS 40
#define COLS 60

enum { WATER, LAND, SEEN };

struct island {
    int area, shore;
};

static int map[ROWS][COLS];

static unsigned seed = 1;

static int roll(int n)
{
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 16) % n;
}

static void generate(int percent)
{
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            map[r][c] = roll(100) < percent ? LAND : WATER;
}

static void explore(int r, int c, struct island *found)
{
    static const int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};
    map[r][c] = SEEN;
    found->area++;
    for (int d = 0; d < 4; d++) {
        int nr = r + dr[d], nc = c + dc[d];
        if (nr < 0 || nr >= ROWS || nc < 0 || nc >= COLS)
            continue;
        switch (map[nr][nc]) {
        case WATER: found->shore++; break;
        case LAND: explore(nr, nc, found); break;
        default: break;
        }
    }
}

int main(void)
{
    int islands = 0, largest = 0, shore = 0;
    for (int m = 0; m < MAPS; m++) {
        generate(40 + m % 25);
        for (int r = 0; r < ROWS; r++)
            for (int c = 0; c < COLS; c++)
                if (map[r][c] == LAND) {
                    struct island found = {0, 0};
                    explore(r, c, &found);
                    islands++;
                    shore += found.shore;
                    if (found.area > largest)
                        largest = found.area;
                }
    }
    printf("%d %d %d\n", islands, largest, shore);
    return 0;
}
