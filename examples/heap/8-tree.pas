{ insert gets its pointer as a var parameter. Which cell does it assign for the key 6? }
program SearchTree;
type tree = ^node;
     node = record key: integer; left, right: tree end;
var root: tree;
procedure insert(var t: tree; key: integer);
begin
  if t = nil then
  begin
    new(t);
    t^.key := key; t^.left := nil; t^.right := nil
  end
  else if key < t^.key then insert(t^.left, key)
  else insert(t^.right, key)
end;
begin
  root := nil;
  insert(root, 5); insert(root, 8); insert(root, 6);
  writeln(root^.right^.left^.key)
end.
