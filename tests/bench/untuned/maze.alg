begin
  comment Searching breadth first exercises a graph that is held in arrays;
  integer n, i, k, seed, source, head, tail, u, v, e, total;
  n := 3000;
  begin
    integer array first[1:n + 1], target[1:4 * n], depth, queue[1:n];
    seed := 5;
    for i := 1 step 1 until n + 1 do first[i] := 4 * i - 3;
    for k := 1 step 1 until 4 * n do
    begin
      seed := seed * 1366 + 150889; seed := seed - seed % 714025 * 714025;
      target[k] := 1 + seed * n % 714025
    end;
    total := 0;
    for source := 1 step 1 until 700 do
    begin
      for i := 1 step 1 until n do depth[i] := -1;
      depth[source] := 0; queue[1] := source; head := 0; tail := 1;
      for head := head + 1 while head <= tail do
      begin
        u := queue[head];
        for e := first[u] step 1 until first[u + 1] - 1 do
        begin
          v := target[e];
          if depth[v] < 0 then begin depth[v] := depth[u] + 1; tail := tail + 1; queue[tail] := v end
        end;
        total := total + depth[u]
      end
    end
  end;
  outinteger(1, total); outstring(1, "\n")
end
