/* Three nodes are made, and one is freed. Which of the others can still be reached? */
#include <stdlib.h>

struct node {
    int key;
    struct node *next;
};

struct node *push(int key, struct node *next)
{
    struct node *made = malloc(sizeof *made);
    made->key = key;
    made->next = next;
    return made;
}

int main(void)
{
    struct node *list = push(1, push(2, push(3, NULL)));
    free(list->next);
    list->next = NULL;
    return 0;
}
