! { dg-require kernels }
program main
  implicit none
  integer :: a(4), i, hits
  a = [1, 2, 3, 4]
  hits = 0
  !$acc data copyin(capture: a)
  a(1) = 10
  !$acc parallel loop copy(alwaysout: a(1:2)) copy(hits)
  do i = 1, 4
    a(i) = -a(i)
    !$acc atomic if(i > 0)
    hits = hits + 1
  end do
  !$acc end data
  if (any(a /= [-1, -2, 3, 4]) .or. hits /= 4) error stop 1
end program
