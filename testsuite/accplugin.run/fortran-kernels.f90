! Plain loops, array syntax and intrinsics of a kernels region run in parallel, whatever
! describes their arrays.
! { dg-set-target-env-var ACCOFFLOAD_GRAIN 0 }
! { dg-final { scan-file kir {loop gang [^\n]*reduction.min} } }

module fields
  implicit none
  type field
    real(8), allocatable :: u(:,:), v(:,:)
    integer :: nx, ny
  end type
  integer :: i, j
  real(8) :: weight = 2
contains
  subroutine smooth(f)
    type(field) :: f
    !$acc kernels
    do j = 2, f%ny - 1
      do i = 2, f%nx - 1
        f%u(i,j) = weight * (f%v(i-1,j) + f%v(i,j+1))
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine whole_arrays(a, b, change, total, count_above)
    real(8) :: a(:,:), b(:,:), change, total
    integer :: count_above, k, l
    !$acc kernels
    b = a + 1
    do concurrent (k = 1:size(a,1):2, l = 2:size(a,2))
      b(k,l) = b(k,l) + k
    end do
    change = maxval(abs(b - a))
    where (a > 20) a = 0
    total = sum(a)
    count_above = count(a > 10)
    !$acc end kernels
  end subroutine

  subroutine extremes(a, largest, least)
    real(8) :: a(:,:), largest, least
    !$acc kernels
    largest = maxval(a)
    least = minval(a)
    !$acc end kernels
  end subroutine

  subroutine recurrence(n, m, a)
    integer :: n, m, k, l
    real(8) :: a(0:n,m)
    !$acc kernels
    do l = 2, m
      do k = n, 0, -1
        a(k,l) = a(k,l-1) + k
      end do
    end do
    !$acc end kernels
    if (k /= -1 .or. l /= m + 1) error stop 1
  end subroutine
end module

program main
  use fields
  use ieee_arithmetic
  implicit none
  type(field) :: f
  real(8) :: a(6,5), b(12,5), x, y
  integer :: k, above

  allocate(f%u(6,5), f%v(6,5))
  f%nx = 6
  f%ny = 5
  f%u = 0
  f%v = reshape([(k, k = 1, 30)], [6,5])
  call smooth(f)
  if (any(f%u(2:5,2:4) /= 4 * f%v(2:5,2:4) + 10) .or. any(f%u(1,:) /= 0)) error stop 2
  if (i /= 6 .or. j /= 5) error stop 3

  a = f%v
  b = -1
  call whole_arrays(a, b(12:1:-2,:), x, y, above)
  if (x /= 6 .or. y /= 210 .or. above /= 10) error stop 4
  if (b(4,3) /= 23 .or. b(2,3) /= 19 .or. any(b(1::2,:) /= -1)) error stop 5

  a = f%v
  a(1,1) = ieee_value(x, ieee_quiet_nan)
  call extremes(a, x, y)
  if (x /= 30 .or. y /= 2) error stop 6
  call extremes(a(1:1,1:1), x, y)
  if (.not. (ieee_is_nan(x) .and. ieee_is_nan(y))) error stop 7
  call extremes(a(:,2:1), x, y)
  if (x /= -huge(x) .or. y /= huge(y)) error stop 8

  a = 1
  call recurrence(5, 5, a)
  if (any(a(:,5) /= [(1 + 4 * k, k = 0, 5)])) error stop 9
end program
