begin integer x;
  procedure show; outinteger(1, x);
  procedure run(f); procedure f; begin integer x; x := 3; f end;
  procedure start; begin integer x; x := 2; run(show) end;
  x := 1; start
end
