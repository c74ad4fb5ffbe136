! Array assignments, where, forall, do concurrent and array intrinsics mean what they do on the host.

program array_syntax
  implicit none
  integer :: i

  call assignments(6)
  call concurrent(5)
  call intrinsics(reshape([(real(mod(7 * i, 13), 8), i = 1, 12)], [3, 4]))

contains

  subroutine assignments(n)
    integer, intent(in) :: n
    integer :: a(n), order(n), square(3, 3), i, j
    integer, allocatable :: b(:)
    order = [3, 1, 2, 6, 5, 4]
    allocate(b(0:n - 1))
    !$acc kernels
    a = [(i * i, i = 1, 6)]
    a = a(n:1:-1)
    b = a(order)
    b(1:) = b(:n - 2) + b(1:)
    where (a > 20)
      a = -a
    elsewhere (a > 5)
      a = a + b
    elsewhere
      a = 0
    end where
    forall (i = 1:3, j = 1:3) square(i, j) = 10 * i + j
    forall (i = 1:3, j = 1:3, i /= j) square(i, j) = square(j, i)
    !$acc end kernels
    if (any(b /= [16, 52, 61, 26, 5, 13]) .or. lbound(b, 1) /= 0) error stop 1
    if (any(a /= [-36, -25, 77, 35, 0, 0]) .or. any(square(1, :) /= [11, 21, 31])) error stop 2
  end subroutine

  subroutine concurrent(n)
    integer, intent(in) :: n
    integer :: a(n, n), i, j
    a = 0
    !$acc kernels
    do concurrent (i = 1:n, j = 1:n:2, i /= j)
      a(i, j) = i + j
    end do
    !$acc end kernels
    !$acc parallel loop
    do concurrent (i = 1:n, j = 2:n:2)
      a(i, j) = -1
    end do
    !$acc parallel loop num_gangs(2)
    do j = 1, n
      a(1:5, j) = a(5:1:-1, j)
    end do
    if (any(a(:, 3) /= [8, 7, 0, 5, 4]) .or. any(a(:, 2:4:2) /= -1)) error stop 3
  end subroutine

  subroutine intrinsics(m)
    real(8), intent(in) :: m(:, :)
    real(8) :: got(12), rows(3), peaks(4), gram(3, 3), images(3, 4)
    integer :: j
    !$acc serial
    got(1:4) = [sum(m), maxval(m), minval(m, mask=m > 2), product(m(:, 1))]
    got(5) = dot_product(m(1, :), m(2, :))
    got(6:9) = [count(m > 5), size(m), size(m, 2), maxloc(m(2, :), 1)]
    got(10) = merge(1, 0, any(m == 7) .and. all(m > 0))
    got(11:12) = shape(m)
    rows = sum(m, 2)
    peaks = maxval(m, dim=1)
    gram = matmul(m, transpose(m))
    !$acc end serial
    if (any(got /= [78, 12, 3, 56, 125, 7, 12, 4, 4, 1, 3, 4])) error stop 4
    if (any(rows /= sum(m, 2)) .or. any(peaks /= maxval(m, 1))) error stop 5
    if (any(gram /= matmul(m, transpose(m)))) error stop 6

    !$acc parallel loop
    do j = 1, 4
      images(:, j) = matmul(gram, m(:, j))
    end do
    if (any(images /= matmul(gram, m))) error stop 7
  end subroutine
end program
