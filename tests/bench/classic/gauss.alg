begin
  comment Crout's elimination with an inner-product procedure exercises sizes and elements called by name;
  integer size, row, column, pass; real total;

  real procedure inner(k, first, last, u, v); integer k, first, last; real u, v;
  begin
    real sum;
    sum := 0;
    for k := first step 1 until last do sum := sum + u * v;
    inner := sum
  end;

  procedure exchange(x, y); real x, y;
  begin real t; t := x; x := y; y := t end;

  procedure decompose(a, n, logarithm); array a; integer n; real logarithm;
  begin
    integer i, j, k, p, pivot;
    logarithm := 0;
    for k := 1 step 1 until n do
    begin
      pivot := k;
      for i := k step 1 until n do
      begin
        a[i, k] := a[i, k] - inner(p, 1, k - 1, a[i, p], a[p, k]);
        if abs(a[i, k]) > abs(a[pivot, k]) then pivot := i
      end;
      for j := 1 step 1 until n do exchange(a[k, j], a[pivot, j]);
      logarithm := logarithm + ln(abs(a[k, k]));
      for j := k + 1 step 1 until n do
        a[k, j] := (a[k, j] - inner(p, 1, k - 1, a[k, p], a[p, j])) / a[k, k]
    end
  end;

  size := 60;
  for pass := 1 step 1 until 100 do
  begin
    array matrix[1:size, 1:size]; real result;
    for row := 1 step 1 until size do
      for column := 1 step 1 until size do matrix[row, column] := sin(row * column + pass);
    decompose(matrix, size, result);
    total := total + result
  end;
  outinteger(1, total); outstring(1, "\n")
end
