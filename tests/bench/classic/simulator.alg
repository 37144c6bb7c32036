begin
  comment A small accumulator machine, which counts Collatz steps, exercises a switch, non-local
    variables and procedures without parameters;
  integer accumulator, counter, address, loaded, start, executed;
  integer array order, operand[1:30], store[1:6];

  procedure load(what, where); integer what, where;
  begin loaded := loaded + 1; order[loaded] := what; operand[loaded] := where end;

  procedure fetch;
  begin counter := counter + 1; executed := executed + 1; address := operand[counter] end;

  procedure run;
  begin
    switch obey := bring, put, add, subtract, halve, test, jump, halt;
    counter := 0;
  next: fetch; goto obey[order[counter]];
  bring: accumulator := store[address]; goto next;
  put: store[address] := accumulator; goto next;
  add: accumulator := accumulator + store[address]; goto next;
  subtract: accumulator := accumulator - store[address]; goto next;
  halve: accumulator := accumulator % 2; goto next;
  test: if accumulator != 0 then goto next;
  jump: counter := address - 1; goto next;
  halt:
  end;

  load(1, 1); load(4, 2); load(6, 23);
  load(1, 3); load(3, 2); load(2, 3);
  load(1, 1); load(5, 0); load(2, 4); load(3, 4); load(4, 1); load(6, 19);
  load(1, 1); load(3, 1); load(3, 1); load(3, 2); load(2, 1); load(7, 1);
  load(1, 4); load(2, 1); load(7, 1); load(8, 0); load(8, 0);
  store[2] := 1;
  for start := 1 step 1 until 10000 do begin store[1] := start; run end;
  outinteger(1, store[3]); outinteger(1, executed); outstring(1, "\n")
end
