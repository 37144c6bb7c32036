comment Jensen's device. By name, each use of term
  evaluates its actual anew, with the i of that moment;
begin
  real procedure sum(i, low, high, term);
    value low, high; integer i, low, high; real term;
  begin
    real total;
    total := 0;
    for i := low step 1 until high do
      total := total + term;
    sum := total
  end sum;

  integer i, j;

  outstring(1, "1/1 + ... + 1/100 = ");
  outreal(1, sum(i, 1, 100, 1 / i));
  outstring(1, "\nthe times table up to 10 adds up to ");
  outreal(1, sum(i, 1, 10, sum(j, 1, 10, i * j)));
  outstring(1, "\n")
end
