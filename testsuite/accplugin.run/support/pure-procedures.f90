! No directive says that a device runs these.
module pure_procedures
  implicit none
  real :: gain = 1
  real, allocatable :: offsets(:)
contains
  elemental real function amplified(x)
    real, intent(in) :: x
    amplified = gain * x + offsets(2)
  end function

  pure subroutine fill(row, first)
    real, intent(out) :: row(:)
    real, intent(in) :: first
    real :: t
    integer :: j
    do concurrent (j = 1:size(row)) local(t)
      t = first + j
      row(j) = t
    end do
  end subroutine

  pure function described(x) result(text)
    real, intent(in) :: x
    character(8) :: text
    write (text, '(f8.1)') x
  end function
end module
