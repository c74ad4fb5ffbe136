! The intrinsics that gfortran leaves to its library give on a device what they give on the host.
module intrinsics
  implicit none
contains
  subroutine total(n, values, result)
    !$acc routine seq
    integer, intent(in) :: n
    real(8), intent(inout) :: values(n), result
    result = sum(values)
    values(n) = -1
  end subroutine

  subroutine compute(k, a, out)
    !$acc routine seq
    integer, intent(in) :: k
    real(8), intent(inout) :: a(:, :)
    real(8), intent(out) :: out(:)
    real(8) :: square(3, 3)
    integer :: counts(2, 2)
character(6) :: word
    out = 0
    square = matmul(a, transpose(a))
    out(1:3) = square(:, 2)
    out(4:6) = matmul(a, a(1, :)) + 1
    out(7:10) = matmul(a(:, 2), a)
    out(11:14) = maxval(a, dim=1)
    out(15:17) = minval(a, dim=2, mask=a > 2) / 1d300 + sum(a, dim=2, mask=a > 0)
    out(18:19) = maxloc(a) + 10 * minloc(a(3:1:-1, :))
    out(20:23) = count(a > 1, dim=1) + merge(10, 0, any(a < -3, 1)) + merge(100, 0, all(a > -3, 1))
    counts(:, 1) = [k, 2]
    counts(:, 2) = [3, -k]
    counts = matmul(counts, counts)
    out(24) = counts(1, 1) + (k + 1)**(k - 1) + (-1)**(k - 3) + ishftc(k + 8, k - 2, 4) + 3_8**(k + 25)
    out(25) = aimag(cmplx(0, 2)**(k - 2)) + 2d0**(k - 2) + 0.5**int(k, 8)
    out(26) = modulo(k - 7, 3) + 10 * modulo(7, k - 5)
    call total(4, a(2, :), out(27))
    word = 'ab'
    word = word(1:mod(k, 3)) // 'c'
    out(28) = len_trim(word) + merge(10, 0, word == 'ac') + merge(100, 0, word < 'b') + a(2, 4)
  end subroutine
end module

program library_intrinsics
  use intrinsics
  implicit none
  real(8) :: a(3, 4, 0:3), b(3, 4, 0:3), device(28, 0:3), host(28, 0:3)
  complex :: z(2, 2), square(2, 2)
  integer :: i, k
  a = reshape([(mod(i * 7, 13) - 5, i = 1, size(a))], shape(a))
  b = a
  !$acc parallel loop gang num_gangs(1) vector_length(1) copy(a) copyout(device)
  do k = 0, 3
    call compute(k, a(:, :, k), device(:, k))
  end do
  do k = 0, 3
    call compute(k, b(:, :, k), host(:, k))
  end do
  if (any(abs(device - host) > 1d-13 * abs(host))) stop 1
  if (any(abs(a - b) > 0)) stop 2

  z = reshape([(cmplx(i, 1), i = 1, 4)], shape(z))
  !$acc serial copyout(square)
  square = matmul(z, z)
  !$acc end serial
  if (any(abs(square - matmul(z, z)) > 0)) stop 3
end program
