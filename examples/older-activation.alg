comment A procedure parameter carries its environment. The report that is called
  at the bottom was passed at depth 1, so it sees that depth and not the newest.
  Try --stack-at=report;
begin
  procedure descend(depth, passed); value depth; integer depth; procedure passed;
  begin
    procedure report;
    begin
      outstring(1, "report sees depth ");
      outinteger(1, depth);
      outstring(1, "\n")
    end report;

    if depth = 1 then descend(2, report)
    else if depth = 2 then descend(3, passed)
    else begin passed; report end
  end descend;

  procedure nothing; ;

  descend(1, nothing)
end
