begin
  comment A stack machine that sums a series exercises a dispatch through a switch in a loop;
  integer array code[1:40], stack[1:10], memory[1:3];
  integer pc, sp, k, run, total;
  switch order := push, fetch, store, plus, times, reduce, less, branch, stop;
  pc := 0;
  for k := 2, 1, 1, 31, 5, 2, 2, 4, 6, 3, 1, 2, 2, 1, 1, 4, 3, 2, 2, 2, 2, 3, 7, 8, 1, 9 do
  begin pc := pc + 1; code[pc] := k end;
  total := 0;
  run := 0;
start:
  run := run + 1; memory[1] := run; memory[2] := 0; memory[3] := 1000; pc := 1; sp := 0;
next:
  pc := pc + 1; goto order[code[pc - 1]];
push: sp := sp + 1; stack[sp] := code[pc]; pc := pc + 1; goto next;
fetch: sp := sp + 1; stack[sp] := memory[code[pc]]; pc := pc + 1; goto next;
store: memory[code[pc]] := stack[sp]; sp := sp - 1; pc := pc + 1; goto next;
plus: sp := sp - 1; stack[sp] := stack[sp] + stack[sp + 1]; goto next;
times: sp := sp - 1; stack[sp] := stack[sp] * stack[sp + 1]; goto next;
reduce: stack[sp] := stack[sp] - stack[sp] % 10007 * 10007; goto next;
less: sp := sp - 1; stack[sp] := if stack[sp] < stack[sp + 1] then 1 else 0; goto next;
branch: sp := sp - 1; pc := if stack[sp + 1] != 0 then code[pc] else pc + 1; goto next;
stop:
  total := total + memory[1];
  if run < 700 then goto start;
  outinteger(1, total); outstring(1, "\n")
end
