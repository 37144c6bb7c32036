/* An illness that spreads through a town exercises an array of structs, an enumeration and small functions.
 */
#include <stdio.h>

#define PEOPLE 2000
#define CONTACTS 4

enum health { WELL, ILL, IMMUNE };

struct person {
    enum health health;
    int days_left;
    double resistance;
    int contacts[CONTACTS];
};

static struct person town[PEOPLE];
static int seed = 7;

static double chance(void)
{
    seed = (seed * 1229 + 351750) % 1664501;
    return seed / 1664501.0;
}

static int expose(struct person *p)
{
    if (p->health != WELL || chance() < p->resistance)
        return 0;
    p->health = ILL;
    p->days_left = 3 + (int)(chance() * 5);
    return 1;
}

static int live_one_day(struct person *p)
{
    int infected = 0;
    switch (p->health) {
    case ILL:
        for (int c = 0; c < CONTACTS; c++)
            infected += expose(&town[p->contacts[c]]);
        if (--p->days_left == 0) {
            p->health = IMMUNE;
            p->days_left = 10;
        }
        break;
    case IMMUNE:
        if (--p->days_left == 0)
            p->health = WELL;
        break;
    case WELL: break;
    }
    return infected;
}

int main(void)
{
    int cases = 0, worst = 0;
    for (int i = 0; i < PEOPLE; i++) {
        town[i].resistance = 0.6 + 0.35 * chance();
        for (int c = 0; c < CONTACTS; c++)
            town[i].contacts[c] = (int)(chance() * PEOPLE);
    }
    for (int day = 0; day < 1200; day++) {
        int today = expose(&town[day % PEOPLE]);
        for (int i = 0; i < PEOPLE; i++)
            today += live_one_day(&town[i]);
        cases += today;
        if (today > worst)
            worst = today;
    }
    printf("%d %d\n", cases, worst);
    return 0;
}
