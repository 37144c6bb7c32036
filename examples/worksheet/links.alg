comment Which record does each link lead to? README.md has the worksheet;
begin
  procedure outer(n); value n; integer n;
  begin
    procedure show;
      outinteger(1, n);

    procedure inner(k); value k; integer k;
      if k > 0 then inner(k - 1) else show;

    inner(n - 1)
  end outer;

  outer(2);
  outstring(1, "\n")
end
