begin
  comment A salesman tries every tour, which exercises own variables and results that are passed by name;
  integer n, map, i, j, length, shortest, tours;
  n := 9;
  begin
    integer array distance[0:n, 0:n], city[1:n];
    Boolean first, last;

    procedure exchange(a, b); integer a, b;
    begin integer t; t := a; a := b; b := t end;

    comment Each call makes the next permutation by one exchange, as in Heap's method;
    procedure permute(x, n, first, last); value n; integer array x; integer n; Boolean first, last;
    begin
      own integer array count[2:12];
      integer k;
      if first then
      begin for k := 2 step 1 until n do count[k] := 1; first := false end;
      for k := 2 step 1 until n do
        if count[k] < k then
        begin
          exchange(x[k], x[if k % 2 * 2 = k then count[k] else 1]);
          count[k] := count[k] + 1; last := false;
          goto exit
        end
        else count[k] := 1;
      last := true;
    exit:
    end permute;

    tours := 0;
    for map := 1, 2, 3 do
    begin
      for i := 0 step 1 until n do
        for j := 0 step 1 until n do
        begin length := (i + map) * (j + 7) * 37 + i * i; distance[i, j] := 1 + length - length % 97 * 97 end;
      for i := 1 step 1 until n do city[i] := i;
      first := true; shortest := 1000000;
    again:
      length := distance[0, city[1]] + distance[city[n], 0];
      for i := 2 step 1 until n do length := length + distance[city[i - 1], city[i]];
      if length < shortest then shortest := length;
      tours := tours + 1;
      permute(city, n, first, last);
      if !last then goto again;
      outinteger(1, shortest)
    end
  end;
  outinteger(1, tours); outstring(1, "\n")
end
