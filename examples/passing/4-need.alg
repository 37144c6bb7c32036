begin
  comment How often is an actual evaluated? The program prints the number of times;
  integer count, answer;

  integer procedure costly;
  begin
    count := count + 1;
    costly := 10
  end;

  integer procedure cube(used, unused); integer used, unused;
    cube := used * used * used;

  count := 0;
  answer := cube(costly, costly);
  outinteger(1, count)
end
