{ Filling a knapsack exercises a table in two dimensions and an array of records. }
program Knapsack(output);
const items = 60; room = 1000;
var
  goods: array[1..items] of record weight, worth: integer end;
  best: array[0..items, 0..room] of integer;
  seed, trial, i, w, total: integer;
begin
  seed := 5; total := 0;
  for trial := 1 to 150 do
  begin
    for i := 1 to items do
    begin
      seed := (seed * 1229 + 351750) mod 1664501;
      goods[i].weight := 1 + seed mod 70; goods[i].worth := seed mod 101
    end;
    for i := 1 to items do
      with goods[i] do
        for w := 0 to room do
          if (w >= weight) and (best[i - 1, w - weight] + worth > best[i - 1, w]) then
            best[i, w] := best[i - 1, w - weight] + worth
          else best[i, w] := best[i - 1, w];
    total := total + best[items, room]
  end;
  writeln(total)
end.
