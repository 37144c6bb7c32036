begin
  comment A formal is passed on, while the variable behind it is also changed directly;
  integer a;
  procedure inner(v); integer v;
  begin
    v := v * 2; a := a + 1; v := v + a
  end;
  procedure outer(u); integer u;
  begin
    inner(u); u := u + 100
  end;
  a := 3; outer(a); outinteger(1, a)
end
