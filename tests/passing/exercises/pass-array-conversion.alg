begin
  comment An integer array can be copied into a real one, but not shared with it;
  integer array a[1:1];
  procedure halve(v); real array v;
  begin
    v[1] := v[1] / 2; outreal(1, v[1])
  end;
  a[1] := 5; halve(a); outinteger(1, a[1])
end
