! Optimisation reports have the user's lines and names.
! { dg-options "-fopt-info-omp" }

subroutine scale(a, factor)
  real :: a(:, :), factor
  integer :: i, j
  ! { dg-optimized "implicit copy.a." "" { target *-*-* } .+3 }
  ! { dg-optimized "implicit firstprivate.factor." "" { target *-*-* } .+2 }
  ! { dg-optimized "loop runs as gang" "" { target *-*-* } .+1 }
  !$acc parallel loop
  do j = 1, size(a, 2)
    !$acc loop ! { dg-optimized "loop runs as vector" }
    do i = 1, size(a, 1)
      a(i, j) = factor * a(i, j)
    end do
  end do
end subroutine
