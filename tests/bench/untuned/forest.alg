begin
  comment A search tree and a queue exercise attribute assignments, while statements and procedures of a class;
  class node(key); integer key;
  begin ref(node) left, right; integer count;
    count := 1
  end;
  class link(item); ref(node) item; begin ref(link) next; end;
  class queue;
  begin ref(link) head, tail;
    Boolean procedure empty; empty := head == none;
    procedure put(n); ref(node) n;
    begin ref(link) l; l :- new link(n); if empty then head :- l else tail.next :- l; tail :- l end;
    ref(node) procedure get; begin get :- head.item; head :- head.next end;
  end;
  procedure insert(t, k); value k; ref(node) t; integer k;
    if t == none then t :- new node(k)
    else begin ref(node) p; p :- t;
      while p.key != k do
        if k < p.key then begin if p.left == none then p.left :- new node(k); p :- p.left end
        else begin if p.right == none then p.right :- new node(k); p :- p.right end;
      p.count := p.count + 1
    end;
  ref(node) root, n; ref(queue) q; integer round, i, seed, total;
  seed := 1;
  for round := 1 step 1 until 100 do
  begin
    root :- none;
    for i := 1 step 1 until 3000 do begin seed := seed * 75 + 74; seed := seed - seed % 65537 * 65537; insert(root, seed) end;
    q :- new queue; q.put(root);
    while !q.empty do
    begin n :- q.get; total := total + n.count; if n.left =/= none then q.put(n.left); if n.right =/= none then q.put(n.right) end
  end;
  outinteger(1, total); outstring(1, "\n")
end
