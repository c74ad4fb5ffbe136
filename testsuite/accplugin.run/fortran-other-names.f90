! Data that a region reaches under another name follows the same rules as a plain variable.

module shapes
  implicit none
  type point
    real :: x, y
  end type
  type field
    real, allocatable :: v(:)
  end type
end module

program other_names
  use shapes
  implicit none
  type(field), allocatable :: owned
  class(field), allocatable :: any_field
  real :: a(4)

  allocate(owned, any_field)
  allocate(owned%v(4), any_field%v(4))
  call associate_names
  call pointers
  call through_parents(owned, any_field)
  call optional_parent()
  call any_rank(a)
  if (any(a /= [1, 2, 3, 4])) error stop 1
  if (total(a) /= 10) error stop 2

contains

  real function total(x)
    real :: x(4)
    integer :: i
    total = 0
    !$acc kernels
    do i = 1, 4
      total = total + x(i)
    end do
    !$acc end kernels
  end function

  subroutine associate_names
    type(point) :: points(4)
    real :: s
    integer :: i
    points = point(0, 7)
    s = 1
    associate (xs => points%x, r => s)
      !$acc parallel loop reduction(+:r)
      do i = 1, 4
        xs(i) = i
        r = r + i
      end do
    end associate
    if (s /= 11 .or. any(points%x /= [1, 2, 3, 4]) .or. any(points%y /= 7)) error stop 3
  end subroutine

  subroutine pointers
    type(point), target :: points(5)
    real, target :: grid(3, 3)
    real, pointer :: ys(:), column(:)
    integer :: i
    points = point(7, 0)
    ys => points%y
    !$acc parallel loop copy(ys(2:4))
    do i = 2, 4
      ys(i) = i
    end do
    if (any(points%y /= [0, 2, 3, 4, 0]) .or. any(points%x /= 7)) error stop 4
    !$acc parallel loop private(column)
    do i = 1, 3
      column => grid(:, i)
      column = i
    end do
    if (any(sum(grid, 1) /= [3, 6, 9])) error stop 5
  end subroutine

  subroutine through_parents(owned, any_field)
    type(field), allocatable :: owned
    class(field) :: any_field
    integer :: i
    !$acc parallel loop
    do i = 1, 4
      owned%v(i) = i
      any_field%v(i) = -i
    end do
    select type (any_field)
    type is (field)
      !$acc parallel loop
      do i = 1, 4
        any_field%v(i) = 2 * any_field%v(i)
      end do
    end select
    if (any(owned%v /= [1, 2, 3, 4]) .or. any(any_field%v /= [-2, -4, -6, -8])) error stop 6
  end subroutine

  subroutine optional_parent(parent)
    type(field), optional :: parent
    !$acc enter data copyin(parent%v) if(present(parent))
  end subroutine

  subroutine any_rank(x)
    real :: x(..)
    integer :: i
    select rank (x)
    rank (1)
      !$acc parallel loop
      do i = 1, 4
        x(i) = i
      end do
    end select
  end subroutine
end program
