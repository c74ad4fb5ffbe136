! gfortran's own messages have the user's lines, in and after directives that the plugin rewrites.

subroutine lines(a, n)
  implicit none
  integer :: n, a(n), i
  !$acc parallel loop copy(a) &
  !$acc num_gangs(2) vector_length(32) &
  !$acc async(1)
  do i = 1, n
    a(i) = unknown ! { dg-error "'unknown' .* has no IMPLICIT type" }
  end do
  !$acc update self(a, missing) ! { dg-error "'missing' .* has no IMPLICIT type" }
  n = 'text' ! { dg-error "Cannot convert" }
end subroutine
