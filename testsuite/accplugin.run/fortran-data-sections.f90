! Clauses and updates move exactly the sections that they name, whatever holds the array.
! { dg-require separate-memory }

program data_sections
  use openacc
  implicit none
  integer, allocatable, target :: a(:, :), b(:, :), spare(:, :)
  integer, pointer :: p(:, :)
  integer :: want(-1:4, 0:3), i, j

  allocate(a(-1:4, 0:3), b(-1:4, 0:3), source=0)
  !$acc enter data copyin(a)
  call fill(a, 1)
  want = 0
  !$acc update self(a(0:2, 1:2), a(4, :), a(-1, 3))
  want(0:2, 1:2) = 1; want(4, :) = 1; want(-1, 3) = 1
  if (any(a /= want)) error stop 1

  a = 2
  !$acc update device(a(:0, 2:))
  call send_row(a(3, :))
  !$acc update host(a)
  want = 1; want(:0, 2:) = 2; want(3, 1:2) = 2
  if (any(a /= want)) error stop 2

  ! The device's copy belongs to the data, under any name.
  p(1:, 1:) => a(0:2, 1:3:2)
  !$acc kernels default(present)
  p(:, 2) = 3
  !$acc end kernels
  call move_alloc(a, spare)
  if (.not. acc_is_present(spare)) error stop 3
  !$acc exit data copyout(spare)
  want(0:2, 3) = 3
  if (any(spare /= want)) error stop 4

  !$acc data copyout(b(:, 2:3)) copyin(a)
  if (acc_is_present(b(:, 1))) error stop 5
  !$acc parallel loop collapse(2) default(none) present(b(:, 2:3))
  do j = 2, 3
    do i = -1, 4
      b(i, j) = i + j
    end do
  end do
  !$acc end data
  if (any(b(:, :1) /= 0) .or. b(-1, 2) /= 1 .or. b(4, 3) /= 7) error stop 6

  ! A region uses the part that an outer construct has mapped.
  !$acc data copy(want(:, 1))
  !$acc parallel loop
  do i = -1, 4
    want(i, 1) = i
  end do
  !$acc end data
  if (any(want(:, 1) /= [(i, i = -1, 4)])) error stop 7

  ! A construct ends the mapping that it began, though the pointer has moved on.
  p => b
  !$acc data copy(p)
  call fill(p, 8)
  p => spare
  !$acc end data
  if (any(b /= 8) .or. acc_is_present(b)) error stop 8
  deallocate(b, spare)

contains

  subroutine fill(x, value)
    integer :: x(:, :), value
    !$acc kernels present(x)
    x = value
    !$acc end kernels
  end subroutine

  subroutine send_row(row)
    integer :: row(:)
    !$acc update device(row(2:3))
  end subroutine
end program
