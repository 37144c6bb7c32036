/* Counting words in a trie with lists of siblings exercises malloc and free, pointers to pointers and
 * recursion. */
#include <stdio.h>
#include <stdlib.h>

#define ROUNDS 71

struct node {
    char letter;
    int count;
    struct node *child, *sibling;
};

static unsigned seed = 1;

static int roll(int n)
{
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 16) % n;
}

static void insert(struct node *root, const char *word)
{
    struct node *n = root;
    for (; *word != '\0'; word++) {
        struct node **link = &n->child;
        while (*link != NULL && (*link)->letter < *word)
            link = &(*link)->sibling;
        if (*link == NULL || (*link)->letter != *word) {
            struct node *fresh = malloc(sizeof *fresh);
            if (fresh == NULL)
                exit(1);
            fresh->letter = *word;
            fresh->count = 0;
            fresh->child = NULL;
            fresh->sibling = *link;
            *link = fresh;
        }
        n = *link;
    }
    n->count++;
}

static void survey(const struct node *n, int *distinct, int *commonest)
{
    for (; n != NULL; n = n->sibling) {
        if (n->count > 0)
            ++*distinct;
        if (n->count > *commonest)
            *commonest = n->count;
        survey(n->child, distinct, commonest);
    }
}

static int release(struct node *n)
{
    int freed = 0;
    while (n != NULL) {
        struct node *next = n->sibling;
        freed += 1 + release(n->child);
        free(n);
        n = next;
    }
    return freed;
}

int main(void)
{
    int distinct = 0, commonest = 0, nodes = 0;
    char word[8];
    for (int r = 0; r < ROUNDS; r++) {
        struct node root = {' ', 0, NULL, NULL};
        for (int i = 0; i < 4000; i++) {
            int length = 2 + roll(5);
            for (int j = 0; j < length; j++)
                word[j] = 'a' + roll(8);
            word[length] = '\0';
            insert(&root, word);
        }
        survey(root.child, &distinct, &commonest);
        nodes += release(root.child);
    }
    printf("%d %d %d\n", distinct, commonest, nodes);
    return 0;
}
