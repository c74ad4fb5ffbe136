! Queued regions keep their arguments' values, and OpenMP threads launch regions.  GCC's own
! switches leave the openacc module with libaccoffload.
! { dg-additional-options "-fopenmp -fopenacc" }

program async_and_threads
  use openacc
  implicit none
  integer, allocatable :: a(:, :)
  integer :: totals(4), j

  allocate(a(8, 4), source=0)
  call acc_copyin(a)
  do j = 1, 4
    call add(a(:, j), j, j)
    call add(a(8:1:-2, j), 10 * j, j)
  end do
  !$acc wait(1, 2) async(3)
  !$acc update self(a) wait(4) async(3)
  call acc_wait(3)
  if (.not. acc_async_test(3)) error stop 1
  if (any(a(1, :) /= [1, 2, 3, 4]) .or. any(a(2, :) /= [11, 22, 33, 44])) error stop 2

  !$omp parallel do num_threads(3)
  do j = 1, 4
    call sum_and_subtract(j)
  end do
!$acc exit data copyout(a) async(acc_async_noval)
  !$acc wait
  if (any(totals /= [56, 112, 168, 224]) .or. any(a(1, :) /= 0)) error stop 3
  deallocate(a)

contains

  subroutine sum_and_subtract(j)
    integer :: j, mine(8), i, total
    mine = j
    total = 0
    !$acc parallel loop present(a) copyin(mine) reduction(+:total)
    do i = 1, 8
      total = total + a(i, j) + mine(i)
    end do
    totals(j) = total
    call add(a(:, j), -j, j)
    !$acc wait(j)
  end subroutine

  subroutine add(x, amount, queue)
    integer :: x(:), amount, queue, i
    !$acc parallel loop present(x) async(queue)
    do i = 1, size(x)
      x(i) = x(i) + amount
    end do
  end subroutine
end program
