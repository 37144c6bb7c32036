begin
  comment The program calls S, S calls Q, Q calls R, and R calls itself. How does R find i?;
  integer a, x;
  procedure Q(b); value b; integer b;
  begin
    integer i;
    procedure R(u, v); value u; reference v; integer u, v;
    begin
      integer c, d;
      if u = 1 then R(u + 1, v) else
        v := a + i
    end;
    i := b; R(1, x)
  end;
  procedure S;
  begin
    integer c, i;
    i := 100; Q(5)
  end;
  a := 1; S; outinteger(1, x)
end
