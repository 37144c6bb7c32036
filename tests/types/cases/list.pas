{ A list is built, reversed through a var formal and thinned, while much garbage is made. }
program lists;
type link = ^node;
     node = record key: integer; next: link end;
var head, p: link; i, sum: integer;

function cons(key: integer; next: link): link;
var p: link;
begin
  new(p); p^.key := -1; p^.next := nil;
  new(p); p^.key := key; p^.next := next; cons := p
end;

procedure append(var list: link; key: integer);
begin
  if list = nil then list := cons(key, nil) else append(list^.next, key)
end;

procedure drop_even(var list: link);
var old: link;
begin
  if list = nil then exit;
  drop_even(list^.next);
  if not odd(list^.key) then begin old := list; list := list^.next; dispose(old) end
end;

begin
  head := nil;
  for i := 1 to 30 do append(head, i);
  drop_even(head);
  with head^ do next := cons(100, cons(200, next));
  sum := 0; p := head;
  while p <> nil do begin sum := sum + p^.key; p := p^.next end;
  writeln(sum, ' ', head^.next^.next^.key)
end.
