! Data and routines for programs in other files.

module physics
  implicit none
  real(8), parameter :: weights(3) = [1, 2, 4]
  real(8) :: gravity = 10
  real(8), allocatable :: profile(:)
  !$acc declare copyin(gravity) create(profile)

  type vector
    real(8) :: x, y
  end type
  interface operator(+)
    module procedure add_vectors
  end interface

contains

  subroutine set_profile(low, high)
    integer, intent(in) :: low, high
    integer :: i
    if (allocated(profile)) deallocate(profile)
    allocate(profile(low:high))
    !$acc parallel loop
    do i = low, high
      profile(i) = i
    end do
  end subroutine

  elemental real(8) function weight(mass)
    !$acc routine seq
    real(8), intent(in) :: mass
    weight = mass * gravity + profile(ubound(profile, 1))
  end function

  pure type(vector) function add_vectors(a, b)
    !$acc routine seq
    type(vector), intent(in) :: a, b
    add_vectors = vector(a%x + b%x, a%y + b%y)
  end function

  pure function weighted(x)
    !$acc routine seq
    real(8), intent(in) :: x
    real(8) :: weighted(3)
    weighted = x * weights
  end function

  subroutine column(a, total)
    !$acc routine vector
    real(8), intent(inout) :: a(:)
    real(8), intent(out) :: total
    real(8) :: partial
    integer :: i
    partial = 0
    !$acc loop vector reduction(+:partial)
    do i = 1, size(a)
      a(i) = weight(a(i))
      partial = partial + a(i)
    end do
    total = partial
  end subroutine

  subroutine plane(a, totals)
    !$acc routine worker
    real(8) :: a(:, :), totals(:)
    integer :: j
    !$acc loop worker
    do j = 1, size(a, 2)
      call column(a(:, j), totals(j))
    end do
  end subroutine
end module

subroutine negate(n, a)
  implicit none
  !$acc routine gang
  integer :: n, i
  real(8) :: a(n)
  !$acc loop gang vector
  do i = 1, n
    a(i) = -a(i)
  end do
end subroutine
