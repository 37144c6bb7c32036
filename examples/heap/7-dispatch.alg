begin
  comment The variable s is a ref(shape). Whose area does it call, and whose name?;
  class shape; virtual: real procedure area;
  begin
    real procedure area; area := 0;
    procedure name; outstring(1, "shape ");
  end;
  shape class square(side); real side;
  begin
    real procedure area; area := side * side;
    procedure name; outstring(1, "square ");
  end;
  ref(shape) s;
  s :- new square(3);
  s.name;
  outreal(1, s.area)
end
