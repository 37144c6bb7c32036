/* The pointer outlives the frame that it points into. What does it find there? */
#include <stdio.h>

int *leak(void)
{
    int secret = 20;
    return &secret;
}

void other(void)
{
    int stranger = 99;
}

int main(void)
{
    int *p = leak();
    printf("%d\n", *p);
    other();
    printf("%d\n", *p);
    return 0;
}
