! What a region uses of an assumed-size array is copied, and nothing around it.

program assumed_size
  implicit none
  integer :: grid(6, 5), expected(6, 5), row(8), i, j
  grid = reshape([(i, i = 1, 30)], [6, 5])
  row = [(10*i, i = 1, 8)]
  expected = grid
  do j = 1, 4
    expected(2:4:2, j) = grid(1:3:2, j) + row(5 - j)
  end do
  call shift(5, 4, 6, grid, row)
  if (any(grid /= expected)) error stop 1
  call clip(3, row(2), row(6))
  if (any(row /= [10, 20, 25, 25, 50, 20, 25, 25])) error stop 2
contains
  subroutine shift(m, n, rows, a, x)
    integer :: m, n, rows, a(rows, *), x(0:*), i, j
    !$acc kernels
    do j = 1, n
      do i = 2, m - 1, 2
        a(i, j) = a(i - 1, j) + x(n - j)
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine clip(n, x, y)
    integer :: n, x(*), y(*), i
    !$acc parallel loop
    do i = 1, n
      if (x(i) > 25) x(i) = 25
    end do
    !$acc kernels
    y(1:n) = x(1:n)
    !$acc end kernels
  end subroutine
end program
