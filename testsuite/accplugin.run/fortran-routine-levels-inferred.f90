! A routine without a level takes it from its loops.
! { dg-keep-report optimized }
module rows
  implicit none
contains
  subroutine scale(row, factor)
    !$acc routine
    integer :: row(40), i
    integer, value :: factor
    !$acc loop vector
    do i = 1, 40
      row(i) = row(i) * factor
    end do
  end subroutine

  subroutine shift(row)
    integer :: row(40), i
    !$acc loop vector
    do i = 1, 40
      row(i) = row(i) + i
    end do
  end subroutine
end module

program main
  use rows
  implicit none
  integer :: a(40, 6), j
  a = 1
  !$acc parallel loop gang
  do j = 1, 6
    call scale(a(:, j), j)
    call shift(a(:, j))
  end do
  if (any(sum(a, 1) /= [(40 * j + 820, j = 1, 6)])) error stop 1
end program
! { dg-final { scan-file-times report "runs as vector" 2 } }
