! The elemental intrinsics and powers give on a device what they give on the host.
! Oclgrind lacks the funnel shift that its optimiser would make of two shifts.
! { dg-set-target-env-var OCLGRIND_BUILD_OPTIONS -cl-opt-disable }

program elemental_intrinsics
  implicit none
  integer, parameter :: n = 6
  real(8) :: x(n), reals(34, n), want_reals(34)
  integer(8) :: integers(28, n), want_integers(28)
  integer :: k(n), i

  x = [-2.5d0, -0.75d0, 0.3d0, 0.5d0, 1.5d0, 7.25d0]
  k = [-7, -2, -1, 1, 3, 6]
  !$acc parallel loop
  do i = 1, n
    call of_reals(x(i), k(i), reals(:, i))
    call of_integers(x(i), k(i), integers(:, i))
  end do
  do i = 1, n
    call of_reals(x(i), k(i), want_reals)
    call of_integers(x(i), k(i), want_integers)
    if (.not. all(abs(reals(:, i) - want_reals) <= 1d-6 * abs(want_reals))) error stop 1
    if (any(integers(:, i) /= want_integers)) error stop 2
  end do

contains

  subroutine of_reals(x, k, r)
    !$acc routine seq
    real(8), intent(in) :: x
    integer, intent(in) :: k
    real(8), intent(out) :: r(34)
    r(1:7) = [sin(x), cos(x), tan(x), asin(x / 8), acos(x / 8), atan(x), atan2(x, -1d0)]
    r(8:14) = [exp(x), log(abs(x)), log10(abs(x)), sqrt(abs(x)), tanh(x), erfc(x), gamma(x)]
    r(15:20) = [aint(x), anint(x), mod(x, 0.4d0), modulo(x, -0.4d0), sign(2d0, x), dim(x, 1d0)]
    r(21:26) = [x**k, x**3, x**(-2), abs(x)**x, real(real(x)**k, 8), x**int(k, 8)]
    r(27:30) = [max(x, 0d0, -x / 2), min(x, 1d0), hypot(x, 2d0), merge(x, -x, k > 0)]
    r(31:34) = [fraction(x), scale(x, k), spacing(x), nearest(x, 1d0) - x]
  end subroutine

  subroutine of_integers(x, k, r)
    !$acc routine seq
    real(8), intent(in) :: x
    integer, intent(in) :: k
    integer(8), intent(out) :: r(28)
    r(1:5) = [int(x), nint(x), floor(x), ceiling(x), exponent(x)]
    r(6:10) = [mod(k, 4), modulo(k, 4), sign(3, k), dim(k, 2), abs(k)]
    r(11:15) = [k**2, k**abs(k), 2**k, (-1)**k, k**k]
    r(16:21) = [ishft(k, k), shifta(k, 1), ibits(k, 1, 3), ibset(k, 4), not(k), ishftc(k, 3)]
    r(22:26) = [popcnt(k), poppar(k), leadz(k), trailz(k), merge(1, 0, btest(k, 1))]
    r(27:28) = [nint(x * 1d10, 8), 10_8**(k + 8)]
  end subroutine
end program
