comment Simpson's rule, with a function as a parameter. Words may stand between
  the parameters in place of commas;
begin
  real procedure integral(f) from:(a) to:(b) strips:(n);
    value a, b, n; real procedure f; real a, b; integer n;
  begin
    real h, total;
    integer i;
    h := (b - a) / n;
    total := f(a) + f(b);
    for i := 1 step 1 until n - 1 do
      total := total + (if i % 2 * 2 = i then 2 else 4) * f(a + i * h);
    integral := total * h / 3
  end integral;

  real procedure slope(x); value x; real x;
    slope := 4 / (1 + x ^ 2);

  real pi;

  pi := integral(slope) from:(0) to:(1) strips:(1#2);
  outstring(1, "pi is "); outreal(1, pi);
  outstring(1, "\nan arch of the sine has the area ");
  outreal(1, integral(sin, 0, pi, 2000));
  outstring(1, "\n")
end
