! Allocatables are managed, whoever allocates them, so the host's changes need no update.
! { dg-additional-options "-fplugin-arg-accplugin-memory=managed" }
! { dg-require managed-memory }
module tables
  implicit none
  integer, allocatable :: table(:)
  !$acc declare create(table)
contains
  integer function look_up(i)
    !$acc routine seq
    integer, value :: i
    look_up = table(i)
  end function
end module

program main
  use tables
  implicit none
  type row
    integer, allocatable :: items(:)
  end type
  type(row), allocatable :: rows(:)
  integer, allocatable :: square(:, :), flat(:)
  integer :: i, j, fixed(8)
  allocate(rows(8))
  do i = 1, 8
    rows(i)%items = [(j, j = 1, i)]
  end do
  table = [(10 * i, i = 1, 8)]
  flat = [(i, i = 1, 9)]
  square = reshape(flat, [3, 3])
  deallocate(flat)
  flat = pack(square, square > 1)
  !$acc enter data copyin(rows, square, flat)
  square = 1
  flat = 2
  !$acc parallel loop default(present) copyout(fixed)
  do i = 1, 8
    rows(i)%items(i) = look_up(i) + square(1, 2) + flat(i)
    fixed(i) = size(rows(i)%items)
  end do
  if (any([(rows(i)%items(i) /= 10 * i + 3, i = 1, 8)])) error stop 1
  if (any(fixed /= [(i, i = 1, 8)])) error stop 2
  !$acc exit data delete(rows, square, flat)
  deallocate(rows, square, flat)
end program
