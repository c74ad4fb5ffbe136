! Scalars follow the implicit rules, whether they are dummies, in common, pointers or allocatable.

program scalars
  implicit none
  integer :: a(4, 4), i, j, scratch

  scratch = 0
  call dummies(a, i, j, scratch)
  if (sum(a) /= 96 .or. scratch /= 2) error stop 1
  call in_common(a)
  if (sum(a) /= 100) error stop 2
  call indirect

contains

  subroutine bump(x)
    !$acc routine seq
    integer, intent(inout) :: x
    x = x + 1
  end subroutine

  subroutine dummies(a, i, j, scratch)
    integer :: a(4, 4), i, j, scratch
    !$acc parallel loop
    do j = 1, 4
      do i = 1, 4
        scratch = i + j
        call bump(scratch)
        a(i, j) = scratch
      end do
    end do
    scratch = 1
    !$acc kernels
    call bump(scratch)
    !$acc end kernels
  end subroutine

  subroutine in_common(a)
    integer :: a(4, 4), i, j, scratch
    common /work/ i, j, scratch
    !$acc parallel loop
    do j = 1, 4
      do i = 1, 4
        scratch = i * j
        a(i, j) = scratch
      end do
    end do
  end subroutine

  subroutine indirect
    integer, allocatable :: owned
    integer, pointer :: alias
    integer, target :: place
    integer :: got(4), i
    owned = 1; place = 2
    alias => place
    !$acc parallel loop reduction(+:owned, alias)
    do i = 1, 4
      owned = owned + i
      alias = alias + i
    end do
    if (owned /= 11 .or. place /= 12) error stop 3
    !$acc kernels
    owned = 5
    alias = 6
    !$acc end kernels
    !$acc parallel loop private(owned)
    do i = 1, 4
      owned = i
      got(i) = owned + alias
    end do
    if (owned /= 5 .or. any(got /= [7, 8, 9, 10])) error stop 4
    deallocate(owned)
  end subroutine
end program
