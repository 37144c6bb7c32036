begin
  comment the example of the manual;
  class node(key, next); integer key; ref(node) next; ;
  class shape; virtual: real procedure area;
  begin real procedure area; area := 0; end;
  shape class square(side); real side;
  begin real procedure area; area := side * side; end;
  ref(node) list; ref(shape) s; integer i;
  for i := 1 step 1 until 20 do
  begin
    list :- new node(1, new node(i, none));
    while list =/= none do begin if i > 18 then outinteger(1, list.key); list :- list.next end;
    s :- new square(i / 4);
    if s is square & i > 17 then outreal(1, s.area + s qua square.side)
  end
end
