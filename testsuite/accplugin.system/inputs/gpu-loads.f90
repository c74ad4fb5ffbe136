! Kernels whose loads, private arrays and atomics have a better form on a GPU.
module gpu_loads
  implicit none
  type :: state
    real(8), allocatable :: u(:), v(:)
  end type
contains
  subroutine updates(n, a, b, c, x, y)
    integer :: n, i
    real(8) :: a(n), b(n), c(n), x(n), y(n)
    !$acc parallel loop present(a, b, c, x, y)
    do i = 1, n, 2
      a(i) = x(i) + y(i)
      b(i) = x(i) - y(i)
      c(i) = x(i) * y(i)
    end do
  end subroutine

  subroutine components(n, s)
    integer :: n, i
    type(state) :: s
    !$acc parallel loop present(s)
    do i = 1, n
      s%u(i) = 2 * s%v(i)
    end do
  end subroutine

  subroutine counts(n, keys, bins, most)
    integer :: n, i, keys(n), bins(*), most(*)
    !$acc parallel loop present(keys, bins)
    do i = 1, n
      !$acc atomic
      bins(keys(i)) = bins(keys(i)) + 1
    end do
    !$acc parallel loop present(keys, most)
    do i = 1, n
      !$acc atomic
      most(keys(i)) = max(most(keys(i)), i)
    end do
  end subroutine
end module
