begin
  comment Which n does show mean: the one around its text, or its caller's?;
  integer n;

  procedure show;
    outinteger(1, n);

  procedure caller;
  begin
    integer n;
    n := 2;
    show
  end;

  n := 1;
  show;
  caller
end
