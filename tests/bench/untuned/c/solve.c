/* Gaussian elimination exercises arrays of variable length with two subscripts, as parameters too. */
#include <math.h>
#include <stdio.h>

static double eliminate(int n, double a[n][n])
{
    double logarithm = 0;
    for (int k = 0; k < n; k++) {
        logarithm += log(fabs(a[k][k]));
        for (int i = k + 1; i < n; i++) {
            double factor = a[i][k] / a[k][k];
            for (int j = k; j < n; j++)
                a[i][j] -= factor * a[k][j];
        }
    }
    return logarithm;
}

int main(void)
{
    double total = 0;
    for (int n = 10; n < 115; n++) {
        double a[n][n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                a[i][j] = i == j ? n : 1.0 / (1 + i + 2 * j);
        total += eliminate(n, a);
    }
    printf("%.3f\n", total);
    return 0;
}
