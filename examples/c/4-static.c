/* Both variables start at 10. What do three calls print? */
#include <stdio.h>

void count(void)
{
    static int kept = 10;
    int fresh = 10;
    kept++;
    fresh++;
    printf("%d %d\n", kept, fresh);
}

int main(void)
{
    count();
    count();
    count();
    return 0;
}
