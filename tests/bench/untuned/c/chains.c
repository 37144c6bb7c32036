/* A hash table with chains exercises malloc and free, and lists of structs. */
#include <stdio.h>
#include <stdlib.h>

#define BUCKETS 509

struct entry {
    int key, count;
    struct entry *next;
};

static struct entry *table[BUCKETS];

static struct entry *find(int key)
{
    struct entry *e = table[key % BUCKETS];
    while (e != NULL && e->key != key)
        e = e->next;
    if (e == NULL) {
        e = malloc(sizeof *e);
        e->key = key;
        e->count = 0;
        e->next = table[key % BUCKETS];
        table[key % BUCKETS] = e;
    }
    return e;
}

int main(void)
{
    int seed = 1, squares = 0;
    for (int pass = 0; pass < 80; pass++) {
        for (int i = 0; i < 20000; i++) {
            seed = (seed * 1229 + 351750) % 1664501;
            find(seed % 4000)->count++;
        }
        for (int b = 0; b < BUCKETS; b++)
            while (table[b] != NULL) {
                struct entry *e = table[b];
                squares += e->count * e->count;
                table[b] = e->next;
                free(e);
            }
    }
    printf("%d\n", squares);
    return 0;
}
