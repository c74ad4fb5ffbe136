! Dummy arrays of every sort and with any bounds, and constants as actual arguments.

module kernels
  implicit none
contains
  subroutine assumed_shape(a, first)
    integer, intent(in) :: first
    integer, intent(inout) :: a(first:, :)
    integer :: i, j
    !$acc parallel loop collapse(2) copy(a)
    do j = 1, size(a, 2)
      do i = lbound(a, 1), ubound(a, 1)
        a(i, j) = a(i, j) + (i - first + 1) + 10 * j
      end do
    end do
  end subroutine

  subroutine add(a, b, factor)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: b(:), factor
    integer :: i
    !$acc parallel loop
    do i = 1, size(a)
      a(i) = a(i) + factor * b(i)
    end do
  end subroutine

  subroutine explicit_shape(low, high, a, b)
    integer :: low, high, a(low:high, 2), b(0:2, *), i
    high = high - 1
    !$acc parallel loop copy(a) copyin(b(:, 1:2))
    do i = low, high
      a(i, 2) = a(i, 1) + b(i - low, 2) + size(a)
    end do
  end subroutine

  subroutine constants(a, table, factor)
    integer :: a(3), table(3), factor, i
    !$acc kernels
    do i = 1, 3
      a(i) = table(i) * factor
    end do
    !$acc end kernels
  end subroutine

  subroutine descriptors(a, p)
    integer, allocatable :: a(:)
    integer, pointer :: p(:)
    integer :: i
    !$acc parallel loop
    do i = lbound(a, 1), ubound(a, 1)
      if (allocated(a) .and. associated(p)) a(i) = p(lbound(p, 1) + i - lbound(a, 1)) + i
    end do
  end subroutine

  function squares(n) result(r)
    integer, intent(in) :: n
    integer :: r(n), i
    !$acc parallel loop copyout(r)
    do i = 1, n
      r(i) = i * i
    end do
  end function

  integer function total(a)
    integer, contiguous, intent(in) :: a(:)
    integer :: i
    total = 0
    !$acc parallel loop reduction(+:total)
    do i = 1, size(a)
      total = total + a(i)
    end do
  end function
end module

program arguments
  use kernels
  implicit none
  type pair
    integer :: x, y
  end type
  integer, parameter :: primes(3) = [2, 3, 5]
  integer, target :: a(6, 5), v(8)
  integer :: want(6, 5), marks(6, 5), i, j, high
  integer, allocatable :: heap(:)
  integer, pointer :: p(:)
  type(pair), target :: pairs(3)

  marks = reshape([((i + 10 * j, i = 1, 6), j = 1, 5)], [6, 5])
  a = 0
  call assumed_shape(a, -3)
  call assumed_shape(a(2:5, 2:3), 1)
  call assumed_shape(a(6:1:-2, 5:1:-2), 0)
  call assumed_shape(a(3:2, :), 7)
  want = marks
  want(2:5, 2:3) = want(2:5, 2:3) + marks(:4, :2)
  want(6:1:-2, 5:1:-2) = want(6:1:-2, 5:1:-2) + marks(:3, :3)
  if (any(a /= want)) error stop 1

  ! The rows of one matrix interleave in memory.
  a = marks
  call add(a(1, :), a(4, 5:1:-1), 2)
  if (any(a(1, :) /= marks(1, :) + 2 * marks(4, 5:1:-1))) error stop 2
  if (any(a(2:, :) /= marks(2:, :))) error stop 3

  v = 1
  call add(v(1:3), primes, 10)
  call add(v(4:5), [7, 8], 1)
  call constants(v(6), primes, 4)
  if (any(v /= [21, 31, 51, 8, 9, 8, 12, 20])) error stop 4

  high = 2
  call explicit_shape(-1, high, v, primes([1, 1, 1, 3, 2, 1]))
  if (any(v /= [21, 31, 51, 8, 34, 42, 61, 20])) error stop 5

  allocate(heap(-1:1))
  p(10:) => v(7:1:-3)
  call descriptors(heap, p)
  if (any(heap /= [60, 8, 22])) error stop 6
  pairs = [(pair(i, 10 * i), i = 1, 3)]
  p => pairs%y
  call descriptors(heap, p)
  if (any(heap /= [9, 20, 31])) error stop 7
  deallocate(heap)

  if (any(squares(4) /= [1, 4, 9, 16]) .or. total(marks(2, :)) /= 160) error stop 8
end program
