  !$acc parallel loop &
  !$acc copy(values)
  do i = 1, n
    values(i) = 2 * values(i)
  end do
