! Regions in a procedure and in those that it contains use the same variables.

program contained_procedures
  implicit none
  integer :: global(4), offset

  global = 0
  offset = 100
  call host(4, global)
  if (any(global /= [107, 114, 121, 128])) error stop 1

contains

  subroutine host(n, result)
    integer :: n, result(n), i
    call solve(n, result)
    !$acc parallel loop
    do i = 1, n
      result(i) = result(i) + offset
    end do
  end subroutine
end program

subroutine solve(n, result)
  implicit none
  integer :: n, result(n), work(n), factor, total, i
  integer, allocatable :: heap(:)
  integer, save :: calls = 0

  factor = 1
  call grow
  !$acc data create(work, heap)
  !$acc parallel loop
  do i = 1, n
    work(i) = twice(i) * factor
  end do
  call grow
  call combine
  !$acc end data
  if (total /= 70 .or. calls /= 2) error stop 2

contains

  subroutine grow
    factor = factor + 1
    calls = calls + 1
    if (.not. allocated(heap)) allocate(heap(0:n - 1))
  end subroutine

  subroutine combine
    total = 0
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      heap(i - 1) = i * factor
      result(i) = work(i) + heap(i - 1)
      total = total + result(i)
    end do
  end subroutine

  pure integer function twice(x)
    !$acc routine seq
    integer, intent(in) :: x
    twice = 2 * x
  end function
end subroutine
