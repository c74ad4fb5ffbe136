! The routines of the openacc module take all of an array, whatever its bounds are.
! { dg-require separate-memory }
! { dg-launches none }

program fortran_api_bounds
  use openacc
  implicit none
  integer :: from_zero(0:3), below_zero(-4:-1)

  from_zero = 1
  below_zero = 2
  call acc_copyin(from_zero)
  call acc_copyin(below_zero)
  from_zero = 0
  below_zero = 0
  call acc_copyout(from_zero)
  call acc_copyout(below_zero)
  if (any(from_zero /= 1)) error stop 1
  if (any(below_zero /= 2)) error stop 2
end program
