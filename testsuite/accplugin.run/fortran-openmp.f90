! OpenMP's target constructs in Fortran, also around "do concurrent" and OpenACC.
! { dg-additional-options "-fopenmp -fplugin-arg-accplugin-openmp -fplugin-arg-accplugin-stdpar -fplugin-arg-accplugin-memory=separate" }
! { dg-require separate-memory }
module model
  implicit none
  integer :: weights(3) = [1, 2, 3]
  integer, allocatable :: extra(:)
  !$omp declare target(weights, extra)
contains
  integer function weighted(i)
    !$omp declare target
    integer, value :: i
    weighted = weights(1 + mod(i, 3)) + extra(1)
  end function
end module

program main
  use model
  use omp_lib
  implicit none
  integer, parameter :: n = 30
  integer :: i, j, total, row, last, scalar, threads(4), work(n), sums(n)
  integer, allocatable :: a(:, :)
  logical :: is_on_host
  allocate(a(n, n), source=0)
  extra = [10]
  !$omp target enter data map(to: a, extra)
  total = 0
  !$OMP TARGET TEAMS DISTRIBUTE PARALLELDO COLLAPSE(2) &
  !$OMP& REDUCTION(+: total) LASTPRIVATE(last)
  do j = 1, n
    do i = 1, n
      a(i, j) = weighted(i)
      last = i + j
      total = total + a(i, j)
    end do
  end do
  !$omp end target teams distribute parallel do
  if (total /= 12 * n * n .or. last /= 2 * n .or. a(1, 1) /= 0) error stop 1

  do concurrent (j = 1:n, i = 1:n)
    a(i, j) = a(i, j) + j
  end do
  !$acc parallel loop present(a)
  do j = 1, n
    a(1, j) = 0
  end do

  total = 0
  !$omp target map(from: sums) map(total)
  !$omp teams num_teams(3)
  !$omp distribute private(work, row)
  do j = 1, n
    row = 0
    !$omp parallel do
    do i = 1, n
      work(i) = a(i, j)
    end do
    !$omp loop reduction(+: row)
    do i = 1, n
      row = row + work(i)
    end do
    sums(j) = row
    !$omp atomic update
    total = total + 1
    !$omp end atomic
  end do
  !$omp end teams
  !$omp end target
  !$omp target exit data map(from: a) map(delete: extra)
  if (any(sums /= sum(a, 1)) .or. a(2, 5) /= 18 .or. total /= n) error stop 2

  scalar = 1
  work = 1
  !$omp target map(from: is_on_host, threads)
  is_on_host = omp_is_initial_device()
  scalar = 2
  !$omp parallel num_threads(4) firstprivate(work)
  work(2) = work(2) + omp_get_thread_num()
  threads(1 + omp_get_thread_num()) = work(2) * scalar
  !$omp end parallel
  !$omp end target
  if (is_on_host .or. scalar /= 1 .or. any(threads /= [2, 4, 6, 8]) .or. work(2) /= 1) error stop 3

  !$omp target parallel do lastprivate(i) device(omp_get_default_device())
  do i = 1, n, 7
    work(i) = 0
  end do
  if (i /= 36 .or. omp_get_num_devices() < 1) error stop 4

  !$omp target map(from: last)
  !$omp loop
  do i = 1, n
    work(i) = i
  end do
  !$omp atomic write seq_cst
  last = i
  !$omp end atomic
  !$omp end target
  if (last /= n + 1) error stop 6

  !$omp target
  !$omp parallel
  !$omp workshare
  work(:) = work(:) + 1
  !$omp end workshare nowait
  !$omp end parallel
  !$omp end target
  if (any(work(1:n) /= [(i + 1, i = 1, n)])) error stop 7

  total = 0
  !$omp parallel do reduction(+: total)
  do i = 1, n
    total = total + i
  end do
  if (total /= 465) error stop 5
end program
