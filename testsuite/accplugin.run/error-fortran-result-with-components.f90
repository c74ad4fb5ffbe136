! A result with addresses in it cannot be uploaded, and the device's copy must not stay stale.
! { dg-shouldfail "the assigned array is present" }
! { dg-require separate-memory }
! { dg-output {components\.f90:22: .*pointer or allocatable components} }

module cells
  implicit none
  type cell
    integer :: number = 0
    integer, allocatable :: neighbours(:)
  end type
end module

program result_with_components
  use cells
  implicit none
  type(cell), target :: absent(4), mapped(4)

  !$acc enter data copyin(mapped)
  absent = numbered(4)
  if (absent(4)%number /= 4) error stop 1
  mapped = numbered(4)
contains
  function numbered(n) result(r)
    integer, intent(in) :: n
    type(cell) :: r(n)
    integer :: i
    !$acc parallel loop copy(r)
    do i = 1, n
      r(i)%number = i
    end do
  end function
end program
