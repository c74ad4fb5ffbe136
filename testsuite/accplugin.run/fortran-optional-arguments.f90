! An absent argument in a clause does nothing, and a region can ask whether it is present.

module options
  implicit none
contains
  subroutine with_clauses(a, scale, shift, weights, table, heap)
    integer :: a(4), i
    integer, optional :: scale, weights(:), table(4)
    integer, optional, value :: shift
    integer, optional, allocatable :: heap(:)
    !$acc enter data copyin(weights)
    !$acc update device(weights)
    !$acc data copyin(table(1:4)) copy(heap)
    !$acc parallel loop present(weights, table) firstprivate(scale)
    do i = 1, 4
      a(i) = i
      if (present(scale)) a(i) = a(i) * scale
      if (present(shift)) a(i) = a(i) + shift
      if (present(weights)) a(i) = a(i) + weights(i)
      if (present(table)) a(i) = a(i) + table(i)
      if (present(heap)) heap(i) = a(i)
    end do
    !$acc end data
    !$acc exit data delete(weights)
  end subroutine

  subroutine without_clauses(a, scale, weights, n, table)
    integer :: a(4), n, i
    integer, optional :: scale, weights(2:), table(n)
    !$acc parallel loop
    do i = 1, 4
      a(i) = scaled(i, scale) + scaled(100)
      if (present(weights)) a(i) = a(i) + weights(i + 1)
      if (present(table)) a(i) = a(i) + table(i)
    end do
  end subroutine

  integer function scaled(x, scale)
    !$acc routine seq
    integer, intent(in) :: x
    integer, intent(in), optional :: scale
    scaled = x
    if (present(scale)) scaled = x * scale
  end function
end module

program optional_arguments
  use options
  implicit none
  integer, parameter :: base(4) = [1, 2, 3, 4]
  integer :: a(4), w(4), t(4)
  integer, allocatable :: heap(:)

  w = 10; t = 100
  call with_clauses(a)
  if (any(a /= base)) error stop 1
  call without_clauses(a, weights=heap, n=4)
  if (any(a /= base + 100)) error stop 2
  allocate(heap(4))
  call with_clauses(a, 2, 1000, w, t, heap)
  if (any(a /= 2 * base + 1110) .or. any(heap /= a)) error stop 3
  call with_clauses(a, shift=5, table=t)
  if (any(a /= base + 105)) error stop 4
  call without_clauses(a, 3, w, 4, t)
  if (any(a /= 3 * base + 210)) error stop 5
  deallocate(heap)
end program
