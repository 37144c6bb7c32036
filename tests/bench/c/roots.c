/* Solving equations by bisection and by false position exercises function pointers, doubles and
 * out-parameters. */
#include <math.h>
#include <stdio.h>

#define CASES 29000
#define EPSILON 1e-9

typedef double (*Function)(double x, double c);
typedef double (*Method)(Function f, double c, double low, double high, int *steps);

static double cubic(double x, double c)
{
    return (x * x + 2) * x - 10 * c;
}
static double kepler(double x, double c)
{
    return x - 0.5 * sin(x) - c;
}
static double fraction(double x, double c)
{
    return x + x / (1 + x * x) - c;
}

static double bisection(Function f, double c, double low, double high, int *steps)
{
    while (high - low > EPSILON) {
        double middle = (low + high) / 2;
        if (f(middle, c) < 0)
            low = middle;
        else
            high = middle;
        (*steps)++;
    }
    return (low + high) / 2;
}

static double false_position(Function f, double c, double low, double high, int *steps)
{
    double flow = f(low, c), fhigh = f(high, c), x, fx;
    do {
        x = (low * fhigh - high * flow) / (fhigh - flow);
        fx = f(x, c);
        if (fx < 0) {
            low = x;
            flow = fx;
        } else {
            high = x;
            fhigh = fx;
        }
        (*steps)++;
    } while (fabs(fx) > EPSILON);
    return x;
}

int main(void)
{
    Function functions[] = {cubic, kepler, fraction};
    Method methods[] = {bisection, false_position};
    int steps[2] = {0, 0};
    double sums[2] = {0, 0};
    for (int i = 0; i < CASES; i++) {
        double c = 0.5 + 2.5 * i / CASES;
        for (int f = 0; f < 3; f++)
            for (int m = 0; m < 2; m++)
                sums[m] += methods[m](functions[f], c, 0, 4, &steps[m]);
    }
    printf("%d %d %d %d\n", steps[0], steps[1], (int)floor(sums[0] + 0.5), (int)floor(sums[1] + 0.5));
    return 0;
}
