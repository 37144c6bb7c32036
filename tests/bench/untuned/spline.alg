begin
  comment A cubic spline exercises work arrays in a procedure, a binary search and a function with several statements;
  integer n, trial, k;
  real worst, total;
  n := 200;
  begin
    array x, y, m[0:n];

    procedure moments(x, y, m, n); value n; array x, y, m; integer n;
    begin
      array diagonal, right[0:n];
      integer i;
      real before, after, factor;
      diagonal[0] := 1; right[0] := 0;
      for i := 1 step 1 until n - 1 do
      begin
        before := x[i] - x[i - 1]; after := x[i + 1] - x[i];
        factor := if i = 1 then 0 else before / diagonal[i - 1];
        diagonal[i] := 2 * (before + after) - factor * before;
        right[i] := 6 * ((y[i + 1] - y[i]) / after - (y[i] - y[i - 1]) / before) - factor * right[i - 1]
      end;
      m[0] := m[n] := 0;
      for i := n - 1 step -1 until 1 do m[i] := (right[i] - (x[i + 1] - x[i]) * m[i + 1]) / diagonal[i]
    end moments;

    real procedure spline(t); value t; real t;
    begin
      integer low, high, middle;
      real h, a, b;
      low := 0; high := n;
      for middle := (low + high) % 2 while high - low > 1 do
        if x[middle] > t then high := middle else low := middle;
      h := x[high] - x[low]; a := (x[high] - t) / h; b := 1 - a;
      spline := a * y[low] + b * y[high] + ((a * a - 1) * a * m[low] + (b * b - 1) * b * m[high]) * h * h / 6
    end spline;

    worst := total := 0;
    for trial := 1 step 1 until 900 do
    begin
      for k := 0 step 1 until n do
      begin x[k] := k * (k + n) / (2 * n * n); y[k] := 1 / (1 + trial * x[k] * x[k]) end;
      moments(x, y, m, n);
      for k := 1 step 1 until 700 do
      begin
        real t, v, error;
        t := k / 701; v := spline(t); total := total + v;
        error := abs(v - 1 / (1 + trial * t * t));
        if error > worst then worst := error
      end
    end
  end;
  outinteger(1, entier(total * 1000)); outinteger(1, entier(worst * 1000000000)); outstring(1, "\n")
end
