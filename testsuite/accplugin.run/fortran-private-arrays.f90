! Fixed, automatic, allocatable and dummy arrays, and their sections, are private to gangs and lanes.

program private_arrays
  implicit none
  integer :: scratch(0:4)

  call automatic(5)
  call on_heap(5)
  scratch = 1
  call dummy(scratch)
  call sections(scratch, 12)

contains

  subroutine automatic(n)
    integer, intent(in) :: n
    integer :: work(-1:n - 2, 2), fixed(3), got(6), i, j
    !$acc parallel loop gang vector num_gangs(2) private(work, fixed)
    do j = 1, 6
      fixed = j
      work(:, 1) = fixed(2)
      work(:, 2) = 2 * work(:, 1)
      got(j) = sum(work)
    end do
    if (any(got /= [(15 * j, j = 1, 6)])) error stop 1

    !$acc parallel loop gang num_gangs(3) private(work)
    do j = 1, 6
      !$acc loop vector
      do i = -1, n - 2
        work(i, 2) = i * j
      end do
      got(j) = work(-1, 2) + work(n - 2, 2)
    end do
    if (any(got /= [(2 * j, j = 1, 6)])) error stop 2

    !$acc parallel loop num_gangs(2)
    do j = 1, 6
      block
        integer :: mine(5)
        mine = j
        got(j) = sum(mine)
      end block
    end do
    if (any(got /= [(5 * j, j = 1, 6)])) error stop 3
  end subroutine

  subroutine on_heap(n)
    integer, intent(in) :: n
    real(8), allocatable :: work(:), start(:)
    integer :: got(6), j
    allocate(work(2:n + 1), start(0:1), source=3d0)
    !$acc parallel num_gangs(2) firstprivate(start)
    start(1) = start(0) + 1
    !$acc loop gang vector private(work)
    do j = 1, 6
      work(:) = j + start(1)
      got(j) = int(sum(work)) + lbound(work, 1)
    end do
    !$acc end parallel
    if (any(got /= [(5 * (j + 4) + 2, j = 1, 6)])) error stop 4
    if (any(work /= 3) .or. any(start /= 3)) error stop 5
  end subroutine

  subroutine dummy(work)
    integer :: work(:), got(6), j
    !$acc parallel loop num_gangs(2) private(work)
    do j = 1, 6
      work = j
      got(j) = sum(work(2:))
    end do
    if (any(got /= [(4 * j, j = 1, 6)]) .or. any(work /= 1)) error stop 6
  end subroutine

  subroutine sections(passed, n)
    integer :: passed(:)
    integer, intent(in) :: n
    integer :: fixed(20), got(6), j
    integer, allocatable :: owned(:, :)
    allocate(owned(n, 3), source=7)
    fixed = 7
    !$acc parallel num_gangs(2) private(fixed(3:18)) firstprivate(owned(:, 2:3))
    !$acc loop gang
    do j = 1, 6
      fixed(3:18) = j
      owned(:, 2) = 2 * j
      got(j) = sum(fixed(3:18)) + sum(owned(:, 2:3))
    end do
    !$acc end parallel
    if (any(got /= [(16 * j + n * (2 * j + 7), j = 1, 6)])) error stop 7

    !$acc parallel loop gang vector num_gangs(2) private(passed(2:4), owned(2:n, 3))
    do j = 1, 6
      passed(2:4) = j
      owned(2:n, 3) = 2 * j
      got(j) = sum(passed(2:4)) + sum(owned(2:n, 3))
    end do
    if (any(got /= [(3 * j + (n - 1) * 2 * j, j = 1, 6)])) error stop 8
    if (any(fixed /= 7) .or. any(owned /= 7) .or. any(passed /= 1)) error stop 9
  end subroutine
end program
