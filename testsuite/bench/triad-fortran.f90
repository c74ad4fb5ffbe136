! triad.c with allocatable arrays, passed as assumed-shape arguments.

program triad_fortran
  implicit none
  include 'support/bench.inc'
  integer, parameter :: n = 8 * 2**20
  real(8), allocatable :: a(:), b(:), c(:)
  integer :: i

  allocate(a(n), b(n), c(n))
  call bench_fill(b, n)
  call bench_fill(c, n)

  !$acc data copyout(a) copyin(b, c)
  do while (bench_repeat())
    call triad(a, b, c, 0.4d0)
  end do
  !$acc end data

  do i = 1, n
    call bench_compare(a(i), b(i) + 0.4d0 * c(i))
  end do

contains

  subroutine triad(a, b, c, scale)
    real(8), intent(out) :: a(:)
    real(8), intent(in) :: b(:), c(:), scale
    integer :: i
    !$acc parallel loop present(a, b, c)
    !$omp parallel do simd
    do i = 1, size(a)
      a(i) = b(i) + scale * c(i)
    end do
  end subroutine
end program
