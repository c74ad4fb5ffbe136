! Routines of each level and declared data come from a module in another file.
! { dg-additional-sources "support/physics.f90" }

module volumes
  use physics, only: sheet => plane
  implicit none
contains
  subroutine volume(a, totals)
    !$acc routine gang
    real(8) :: a(:, :, :), totals(:, :)
    integer :: k
    !$acc loop gang
    do k = 1, size(a, 3)
      call sheet(a(:, :, k), totals(:, k))
    end do
  end subroutine
end module

program routines_in_other_files
  use physics
  use volumes
  implicit none
  external negate
  !$acc routine(negate) gang
  real(8) :: a(5, 3, 2), totals(3, 2), triples(3, 4)
  type(vector) :: v(4)
  integer :: i

  call set_profile(-1, 2)
  a = 1
  !$acc parallel num_gangs(2) num_workers(2) vector_length(32)
  call volume(a, totals)
  !$acc end parallel
  if (any(a /= 12) .or. any(totals /= 60)) error stop 1

  call set_profile(3, 7)
  gravity = 2
  !$acc update device(gravity)
  !$acc parallel loop gang
  do i = 1, 3
    call column(a(5:1:-2, i, 2), totals(i, 1))
  end do
  if (any(a(1:5:2, :, 2) /= 31) .or. any(a(2:4:2, :, 2) /= 12)) error stop 2
  if (any(totals(:, 1) /= 93)) error stop 3
  !$acc update self(profile)
  if (any(profile /= [3, 4, 5, 6, 7])) error stop 4

  !$acc parallel loop
  do i = 1, 4
    v(i) = vector(i, 1) + vector(profile(i + 2), gravity)
    triples(:, i) = weighted(real(i, 8))
    triples(:, i) = weight(triples(:, i))
  end do
  if (any(v%x /= [4, 6, 8, 10]) .or. any(v%y /= 3)) error stop 5
  if (any(triples(:, 3) /= [13, 19, 31])) error stop 6

  !$acc parallel num_gangs(2)
  call negate(6, totals)
  !$acc end parallel
  if (any(totals(:, 1) /= -93) .or. any(totals(:, 2) /= -60)) error stop 7
end program
