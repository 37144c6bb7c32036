begin
  comment Romberg integration as the algorithm collections of the 1960s have it: scalars called by name,
    non-local counters, an own table and loops made of gotos;
  integer evaluations, pass; real total, scale;

  real procedure romberg(f, a, b, order); real procedure f; real a, b; integer order;
  begin
    own real array t[1:20];
    integer k, j, n, i; real h, sum, power;
    h := b - a; n := 1; k := 1;
    t[1] := (f(a) + f(b)) / 2;
  halve:
    sum := 0; h := h / 2; i := 1;
  sample:
    sum := sum + f(a + i * h);
    i := i + 2;
    if i < 2 * n then goto sample;
    t[k + 1] := (sum / n + t[k]) / 2;
    power := 1;
    for j := k step -1 until 1 do
    begin
      power := 4 * power;
      t[j] := t[j + 1] + (t[j + 1] - t[j]) / (power - 1)
    end;
    n := 2 * n; k := k + 1;
    if k <= order then goto halve;
    romberg := t[1] * (b - a)
  end;

  real procedure witch(x); real x;
  begin
    evaluations := evaluations + 1;
    witch := scale / (1 + x ^ 2)
  end;

  for pass := 1 step 1 until 40000 do
  begin
    scale := pass / 10000;
    total := total + romberg(witch, 0.0, 1.0, 7)
  end;
  outreal(1, total); outinteger(1, evaluations); outstring(1, "\n")
end
