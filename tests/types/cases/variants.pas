{ An integer that lies over a pointer is not followed by a collector. }
program variants;
type link = ^item;
     item = record case leaf: boolean of true: (value: int64); false: (left, right: link) end;
     pun = record case boolean of true: (i: integer); false: (c: char) end;
var root: link; u: pun;

function tree(depth: integer): link;
var p: link;
begin
  new(p); p^.leaf := false; p^.left := nil;
  if depth = 0 then begin p^.leaf := true; p^.value := 4294967297 end
  else begin p^.left := tree(depth - 1); p^.right := tree(depth - 1) end;
  tree := p
end;

function sum(p: link): int64;
begin
  with p^ do if leaf then sum := value else sum := sum(left) + sum(right)
end;

begin
  root := tree(3); u.i := 65;
  writeln(sum(root), ' ', u.c)
end.
