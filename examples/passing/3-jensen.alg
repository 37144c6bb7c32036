begin
  comment Jensen's device: one procedure is meant to add up any series.
          Under which modes does the term follow the index?;
  integer i;

  integer procedure sum(index, last, term); value last; integer index, last, term;
  begin
    integer total;
    total := 0;
    for index := 1 step 1 until last do total := total + term;
    sum := total
  end;

  i := 1;
  outinteger(1, sum(i, 4, i * i))
end
