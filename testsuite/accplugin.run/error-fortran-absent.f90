! { dg-shouldfail "default(present) meets an array that is not" }
! { dg-require separate-memory }
! { dg-launches none }
! { dg-output {error-fortran-absent\.f90:10: .*'pressure'.* not present} }

program absent
  implicit none
  real, allocatable :: pressure(:)
  allocate(pressure(8))
  !$acc kernels default(present)
  pressure(:) = 0
  !$acc end kernels
end program
