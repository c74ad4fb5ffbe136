! Allocatable and pointer components attach to their parents, at any depth and in arrays.
! { dg-require separate-memory }

module meshes
  implicit none
  type point
    real :: x = 0, y = 1
  end type
  type field
    integer :: n
    real(8), allocatable :: v(:, :)
    integer, pointer :: ids(:) => null()
    real, allocatable :: gain
  contains
    procedure :: scale
  end type
  type, extends(field) :: tagged_field
    integer :: tag
  end type
  type tile
    type(field) :: density
    type(point) :: corners(2)
  end type
  type mesh
    type(tile), allocatable :: tiles(:)
  end type
contains
  subroutine scale(self, factor)
    class(field), intent(inout) :: self
    real(8), intent(in) :: factor
    integer :: i
    !$acc parallel loop present(self, self%v)
    do i = 1, self%n
      self%v(i, :) = self%v(i, :) * factor
    end do
  end subroutine
end module

program derived_types
  use meshes
  use openacc
  implicit none

  call plain
  call components
  call without_parent
  call nested

contains

  subroutine plain
    type(point) :: points(5), origin, mine
    integer :: i
    origin = point(10, 20)
    !$acc parallel loop private(mine) firstprivate(origin)
    do i = 1, 5
      mine = point(x=real(i))
      points(i) = point(mine%x + origin%x, mine%y + origin%y)
    end do
    if (any(points%x /= [11, 12, 13, 14, 15]) .or. any(points%y /= 21)) error stop 1
  end subroutine

  subroutine components
    type(tagged_field) :: f
    integer, target :: ids(3), others(0:4)
    integer :: i
    f%n = 3; f%gain = 2; ids = [3, 1, 2]; others = 0
    allocate(f%v(3, 0:1), source=1d0)
    f%ids => ids
    !$acc enter data copyin(f)
    !$acc enter data copyin(f%v, f%ids, f%gain, others)
    !$acc parallel loop default(present)
    do i = 1, f%n
      f%v(f%ids(i), 1) = i * f%gain
    end do
    call f%scale(10d0)
    !$acc update self(f%v(:, 1))
    if (any(f%v(:, 0) /= 1) .or. any(f%v(:, 1) /= [40, 60, 20])) error stop 2

    ! Attaching a pointer again gives the device its new bounds.
    !$acc exit data delete(f%ids)
    f%ids => others
    !$acc enter data attach(f%ids)
    !$acc serial present(f)
    f%ids(lbound(f%ids, 1)) = size(f%ids)
    f%tag = 9
    !$acc end serial
    !$acc exit data detach(f%ids)
    !$acc exit data copyout(f%v, others) delete(f%gain)
    !$acc exit data copyout(f)
    if (others(0) /= 5 .or. f%tag /= 9 .or. any(f%v(:, 0) /= 10)) error stop 3
    if (.not. associated(f%ids, others)) error stop 4
  end subroutine

  subroutine without_parent
    type(field) :: f
    integer :: i
    f%n = 4
    allocate(f%v(4, 1))
    !$acc enter data create(f%v)
    if (acc_is_present(f%n)) error stop 5
    !$acc parallel loop present(f%v)
    do i = 1, f%n
      f%v(i, 1) = i
    end do
    !$acc exit data copyout(f%v)
    if (any(f%v(:, 1) /= [1, 2, 3, 4])) error stop 6

    !$acc parallel loop copy(f%v)
    do i = 1, 4
      f%v(i, 1) = f%v(i, 1) + f%n
    end do
    associate (v => f%v)
      !$acc kernels
      v = 2 * v
      !$acc end kernels
    end associate
    if (any(f%v(:, 1) /= [10, 12, 14, 16])) error stop 7
  end subroutine

  subroutine nested
    type(mesh) :: m
    integer :: t, i
    allocate(m%tiles(0:2))
    !$acc enter data copyin(m, m%tiles)
    do t = 0, 2
      allocate(m%tiles(t)%density%v(t:2 * t + 1, 1))
      !$acc enter data create(m%tiles(t)%density%v)
    end do
    !$acc parallel loop gang present(m)
    do t = 0, 2
      !$acc loop vector
      do i = t, ubound(m%tiles(t)%density%v, 1)
        m%tiles(t)%density%v(i, 1) = 10 * t + i + m%tiles(t)%corners(2)%y
      end do
    end do
    do t = 0, 2
      !$acc exit data copyout(m%tiles(t)%density%v)
      if (any(m%tiles(t)%density%v(:, 1) /= [(10 * t + i + 1, i = t, 2 * t + 1)])) error stop 8
    end do
    !$acc exit data delete(m%tiles, m)
    if (acc_is_present(m%tiles) .or. acc_is_present(m)) error stop 9
  end subroutine
end program
