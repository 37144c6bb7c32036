/* Ranking players exercises qsort with a function that compares, structs, and the functions for strings. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAYERS 2000

struct player {
    char name[8];
    int score;
};

static struct player players[PLAYERS];

static int by_rank(const void *left, const void *right)
{
    const struct player *a = left, *b = right;
    if (a->score != b->score)
        return b->score - a->score;
    return strcmp(a->name, b->name);
}

int main(void)
{
    int seed = 1, check = 0;
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < PLAYERS; i++) {
            seed = (seed * 1229 + 351750) % 1664501;
            sprintf(players[i].name, "p%d", i);
            players[i].score = seed % 500;
        }
        qsort(players, PLAYERS, sizeof players[0], by_rank);
        check += players[7].score + atoi(players[PLAYERS / 2].name + 1);
    }
    printf("%d\n", check);
    return 0;
}
