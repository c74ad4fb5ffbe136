! A loop directive on "do concurrent" covers all its indices.
program concurrent_loops
  implicit none
  integer :: a(6, 4), want(6, 4), i, j, k, dot, total
  a = 0
  i = -5
  total = 0
  !$acc parallel loop reduction(+:total) copy(a)
  ! A comment may come first.
  cells: DO CONCURRENT (i = 1:size(a(:, 1)):2, j = 4:1:-1, mod(i + j, 3) /= 0) ! or last
    if (i == 3 .and. j == 1) cycle cells
    dot = 0
    do k = 1, j
      dot = dot + i
    enddo
    a(i, j) = dot
    total = total + 1
  end do cells
  !$acc end parallel loop
  if (i /= -5) stop 1
  want = 0
  do concurrent (i = 1:6:2, j = 1:4, mod(i + j, 3) /= 0 .and. .not. (i == 3 .and. j == 1))
    want(i, j) = i * j
  end do
  if (any(a /= want) .or. total /= count(want > 0)) stop 2
end program
