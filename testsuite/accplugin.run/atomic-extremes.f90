! Atomic minima and maxima of every size of integer, and of reals, with and without the old value.
program extremes
  implicit none
  integer, parameter :: n = 50
  integer(2) :: small
  integer :: low, high, i, values(n), seen(n)
  integer(8) :: wide_low, wide_high
  real(8) :: peak

  values = [(mod(37 * i, 101) - 60, i = 1, n)]
  small = -100; low = 7; high = -99; wide_low = 0; wide_high = -huge(wide_high); peak = -1d9
  !$acc parallel loop num_gangs(3) vector_length(8) copy(small, low, high, wide_low, wide_high, peak) copyout(seen)
  do i = 1, n
    !$acc atomic
    small = max(small, int(values(i), 2))
    !$acc atomic
    low = min(values(i), low)
    !$acc atomic capture
    high = max(high, values(i))
    seen(i) = high
    !$acc end atomic
    !$acc atomic
    wide_low = min(wide_low, values(i) * 2_8**33)
    !$acc atomic
    wide_high = max(wide_high, values(i) * 2_8**33)
    !$acc atomic
    peak = max(peak, values(i) / 4d0)
  end do
  if (small /= maxval(values) .or. low /= minval(values) .or. high /= maxval(values)) stop 2
  if (wide_low /= minval(values) * 2_8**33 .or. wide_high /= maxval(values) * 2_8**33) stop 3
  if (abs(peak - maxval(values) / 4d0) > 0 .or. any(seen < values) .or. any(seen > high)) stop 4
end program
