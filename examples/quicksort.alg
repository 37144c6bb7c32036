comment Quicksort. Exchange reaches the array of sort
  through the display. Try --stack-at=exchange:5;
begin
  procedure sort(a, n);
    value n; integer array a; integer n;
  begin
    procedure exchange(i, j); value i, j; integer i, j;
    begin
      integer kept;
      kept := a[i]; a[i] := a[j]; a[j] := kept
    end exchange;

    procedure quicksort(low, high);
      value low, high; integer low, high;
    begin
      integer procedure partition;
      begin
        integer i, last;
        last := low;
        for i := low + 1 step 1 until high do
          if a[i] < a[low] then
          begin
            last := last + 1;
            exchange(last, i)
          end;
        exchange(low, last);
        partition := last
      end partition;

      integer middle;

      if low < high then
      begin
        middle := partition;
        quicksort(low, middle - 1);
        quicksort(middle + 1, high)
      end
    end quicksort;

    quicksort(1, n)
  end sort;

  integer array numbers[1:9];
  integer count, n;

  count := 0;
  for n := 31, 41, 5, 92, 65, 35, 8, 97, 23 do
  begin
    count := count + 1;
    numbers[count] := n
  end;
  sort(numbers, count);
  for n := 1 step 1 until count do
    outinteger(1, numbers[n]);
  outstring(1, "\n")
end
