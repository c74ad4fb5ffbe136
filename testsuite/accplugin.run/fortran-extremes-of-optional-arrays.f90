! gfortran tests each element of an optional array for presence before it takes a maximum or minimum.
! Those are still reductions without a clause.
module extremes
  implicit none
contains
  subroutine search(a, b, x, most, least, peak)
    integer, optional :: a(:, :), b(:, :)
    real, optional :: x(:)
    integer :: most, least, high, low, i, j
    real :: peak, top
    high = 0; low = 99; top = 0
    !$acc parallel loop collapse(2)
    do j = 1, 4
      do i = 1, 3
        high = max(high, a(ubound(a, 1) - i, j))
        low = min(low, a(ubound(a, 1) - i, j), b(ubound(b, 1) - i, j))
        top = max(top, x(ubound(x, 1) - i * j))
      end do
    end do
    most = high; least = low; peak = top
  end subroutine
end module

program main
  use extremes
  implicit none
  integer :: a(4, 4), most, least, i
  real :: peak
  a = reshape([(i, i = 1, 16)], shape(a))
  call search(a, 10 - a, [(real(i), i = 1, 13)], most, least, peak)
  if (most /= 15 .or. least /= -5 .or. nint(peak) /= 12) stop 2
end program
