begin
  comment A symbol table with open addressing exercises own variables and exits through a label parameter;
  integer round, k, found, missing, where;
  integer array key[0:4092];
  integer procedure random;
  begin own integer state;
    state := state * 421 + 54773; state := state - state % 259200 * 259200; random := state + 1
  end;
  procedure search(wanted, slot, absent); value wanted; integer wanted, slot; label absent;
  begin
    slot := wanted - wanted % 4093 * 4093;
  probe:
    if key[slot] = 0 then goto absent;
    if key[slot] != wanted then begin slot := if slot = 4092 then 0 else slot + 1; goto probe end
  end;
  for round := 1 step 1 until 250 do
  begin
    for k := 0 step 1 until 4092 do key[k] := 0;
    for k := 1 step 1 until 9000 do
    begin integer word;
      word := random % 80 * 977 + 1;
      search(word, where, enter); found := found + 1; goto done;
    enter: key[where] := word; missing := missing + 1;
    done:
    end
  end;
  outinteger(1, found); outinteger(1, missing); outstring(1, "\n")
end
