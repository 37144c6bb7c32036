begin
  comment What do the three calls print, if the procedure has one record at a fixed address?;
  procedure count;
  begin
    integer calls;
    calls := calls + 1;
    outinteger(1, calls)
  end;
  count; count; count
end
