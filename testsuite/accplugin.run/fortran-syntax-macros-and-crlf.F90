! Directives go through the preprocessor, in a file with CRLF line ends.

#if _OPENACC != 202506
#error wrong _OPENACC
#endif

#define LENGTH 12
#define WHOLE(x) x(1:LENGTH)
#define LEVELS gang vector

program macros
  implicit none
  integer :: a(LENGTH), b(LENGTH), i

  b = 5
  !$acc parallel loop LEVELS copyout(WHOLE(a)) &
#ifdef _OPENACC
  !$acc copyin(b) &
#else
  !$acc nonsense &
#endif
  !$acc vector_length(32)
  do i = 1, LENGTH
    a(i) = b(i) * i
  end do
  !$acc end parallel loop
#if 0
  !$acc more nonsense
#endif
  if (any(a /= [(5 * i, i = 1, LENGTH)])) error stop 1
  if (__LINE__ /= 31) error stop 2
end program
