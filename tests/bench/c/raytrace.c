/* Tracing rays among mirrored spheres exercises structs of doubles passed by value, out-parameters and
 * recursion. */
#include <math.h>
#include <stdio.h>

#define WIDTH 200
#define HEIGHT 350
#define COUNT 6

typedef struct {
    double x, y, z;
} Vec;
typedef struct {
    Vec centre;
    double radius, shine;
} Sphere;

static Sphere scene[COUNT];
static int rays, hits;

static Vec vec(double x, double y, double z)
{
    Vec v;
    v.x = x;
    v.y = y;
    v.z = z;
    return v;
}

static Vec sub(Vec a, Vec b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static Vec along(Vec a, Vec d, double t)
{
    return vec(a.x + t * d.x, a.y + t * d.y, a.z + t * d.z);
}
static double dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec unit(Vec a)
{
    double n = sqrt(dot(a, a));
    return vec(a.x / n, a.y / n, a.z / n);
}

static const Sphere *nearest(Vec from, Vec dir, double *distance)
{
    const Sphere *best = NULL;
    *distance = 1e9;
    for (const Sphere *s = scene; s < scene + COUNT; s++) {
        Vec to = sub(s->centre, from);
        double b = dot(to, dir);
        double disc = b * b - dot(to, to) + s->radius * s->radius;
        if (disc > 0) {
            double t = b - sqrt(disc);
            if (t > 1e-6 && t < *distance) {
                *distance = t;
                best = s;
            }
        }
    }
    return best;
}

static double trace(Vec from, Vec dir, int depth)
{
    double t;
    const Sphere *s = nearest(from, dir, &t);
    rays++;
    if (s == NULL)
        return 0.25 + 0.25 * dir.y;
    hits++;
    Vec p = along(from, dir, t);
    Vec normal = unit(sub(p, s->centre));
    double light = normal.y > 0 ? normal.y : 0;
    if (depth > 0)
        light += s->shine * trace(p, along(dir, normal, -2 * dot(dir, normal)), depth - 1);
    return light;
}

int main(void)
{
    double total = 0;
    for (int i = 0; i < COUNT; i++) {
        scene[i].centre = vec(2.1 * (i % 3 - 1), i < 3 ? -1.1 : 1.1, 5 + 0.3 * i);
        scene[i].radius = 1;
        scene[i].shine = 0.3 + 0.1 * i;
    }
    for (int row = 0; row < HEIGHT; row++)
        for (int col = 0; col < WIDTH; col++)
            total +=
                trace(vec(0, 0, 0), unit(vec((col + 0.5) / WIDTH - 0.5, (row + 0.5) / HEIGHT - 0.5, 1)), 4);
    printf("%d %d %d\n", rays, hits, (int)floor(total + 0.5));
    return 0;
}
