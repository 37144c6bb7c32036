/* Where do a, b and c lie, counted from fp? */
void f(int a, int b)
{
    int c;
    c = a + b;
}

int main(void)
{
    f(1, 2);
    return 0;
}
