! Adjacent array statements run as one nest where that gives the same result, and otherwise apart.
! { dg-keep-report optimized }
! { dg-final { scan-file-times report {loop is fused with the one before it} 6 } }

module statements
  implicit none
contains
  subroutine three(a, b, c)
    integer :: a(:, :), b(:, :), c(:, :)
    !$acc kernels
    a = b + 1
    c = 2 * a
    b = a + c
    !$acc end kernels
  end subroutine

  ! The shapes turn out to differ.
  subroutine staggered(faces, cells, copy)
    integer :: faces(:), cells(:), copy(:)
    !$acc kernels
    cells = faces(2:) - faces(:size(faces) - 1)
    copy = copy + faces
    !$acc end kernels
  end subroutine

  subroutine halos(u, n, m)
    integer :: n, m, u(0:, 0:)
    !$acc kernels
    u(0, :) = u(n, :)
    u(n + 1, :) = u(1, :)
    u(:, 0) = u(:, m)
    u(:, m + 1) = u(:, 1)
    !$acc end kernels
  end subroutine

  subroutine allocatables(a, b)
    integer, allocatable :: a(:), b(:)
    !$acc kernels
    a = b + 1
    b = a * a
    !$acc end kernels
  end subroutine

  ! The second needs a neighbour from the first, and the third all of the second.
  subroutine dependent(a, b, n, total)
    integer :: n, a(n + 1), b(n), total, i
    !$acc kernels
    a(:n) = b
    do i = 1, n
      b(i) = a(i + 1)
      total = total + b(i)
    end do
    do i = 1, n
      b(i) = b(i) + total
    end do
    !$acc end kernels
  end subroutine
end module

program fused
  use statements
  implicit none
  integer :: a(9, 5), b(9, 5), c(9, 5), faces(12), cells(11), copy(12), u(0:9, 0:10), total, i, j
  integer, allocatable :: x(:), y(:)
  b = 3
  call three(a, b, c)
  if (any(a /= 4) .or. any(c /= 8) .or. any(b /= 12)) error stop 1

  faces = [(i * i, i = 1, 12)]
  copy = 0
  call staggered(faces, cells, copy)
  if (any(cells /= [(2 * i + 1, i = 1, 11)]) .or. any(copy /= faces)) error stop 2

  u = reshape([((i + 100 * j, i = 0, 9), j = 0, 10)], shape(u))
  call halos(u, 8, 9)
  if (any(u /= reshape([((modulo(i - 1, 8) + 1 + 100 * (modulo(j - 1, 9) + 1), i = 0, 9), j = 0, 10)], &
                       shape(u)))) error stop 3

  allocate (x(0:19), y(5:24))
  y(:) = [(i, i = 1, 20)]
  call allocatables(x, y)
  if (lbound(x, 1) /= 0 .or. any(y /= [((i + 1)**2, i = 1, 20)])) error stop 4

  faces = 0
  cells = [(i, i = 1, 11)]
  total = 0
  call dependent(faces, cells, 11, total)
  if (total /= 65 .or. any(cells /= [[(i + 66, i = 1, 10)], 65])) error stop 5
end program
