! jacobi.c with allocatable matrices, passed as assumed-shape arguments.

program jacobi_fortran
  implicit none
  include 'support/bench.inc'
  integer, parameter :: n = 2048
  real(8), allocatable :: u(:, :), next(:, :)
  real(8) :: got, want, mean
  integer :: i, j

  allocate(u(n, n), next(n, n), source=0d0)
  call bench_fill(u, n * n)

  got = 0
  !$acc data copyin(u) copy(next)
  do while (bench_repeat())
    got = sweep(u, next)
  end do
  !$acc end data

  want = 0
  do j = 2, n - 1
    do i = 2, n - 1
      mean = (u(i, j - 1) + u(i, j + 1) + u(i - 1, j) + u(i + 1, j)) / 4
      call bench_compare(next(i, j), mean)
      want = max(want, abs(mean - u(i, j)))
    end do
  end do
  call bench_compare(got, want)

contains

  real(8) function sweep(u, next)
    real(8), intent(in) :: u(:, :)
    real(8), intent(inout) :: next(:, :)
    real(8) :: change
    integer :: i, j
    change = 0
    !$acc parallel loop present(u, next) reduction(max:change)
    !$omp parallel do reduction(max:change)
    do j = 2, size(u, 2) - 1
      !$acc loop reduction(max:change)
      !$omp simd reduction(max:change)
      do i = 2, size(u, 1) - 1
        next(i, j) = 0.25d0 * (u(i, j - 1) + u(i, j + 1) + u(i - 1, j) + u(i + 1, j))
        change = max(change, abs(next(i, j) - u(i, j)))
      end do
    end do
    sweep = change
  end function
end program
