begin integer i; own real total;
  integer procedure square(k); value k; integer k;
    square := k * k;
  procedure fill(n, x, v, r, out); value n; reference r; integer n, x, r; array v; label out;
  begin
    begin integer array a[1:n];
      for i := 1 step r until n do a[i] := x
    end;
    begin real y; y := n; goto out end
  end;
  array wide[0:1];
  fill(2, square(i), wide, 1, done);
done: outinteger(1, i)
end
