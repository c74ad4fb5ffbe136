! Every reduction operator, on scalars of each type, arrays, dummies and nested loops.

program reductions
  implicit none
  integer, parameter :: n = 37
  real(8) :: dummy_total, bins(0:3)

  call numbers
  call logicals
  call arrays
  dummy_total = 1
  bins = 1
  call dummies(dummy_total, bins)
  if (dummy_total /= 704 .or. any(bins /= [10, 11, 10, 10])) error stop 1

contains

  subroutine numbers
    integer :: i, both, either, odd, v(n)
    integer(1) :: least
    integer(8) :: factors
    real :: most
    complex(8) :: z, turn
    v = [(ior(3 * i, 256), i = 1, n)]
    both = -1; either = 1024; odd = 5; least = 100; factors = 3; most = -huge(most)
    z = (1, 2); turn = 2
    !$acc parallel loop reduction(iand:both) reduction(IOR:either) reduction(ieor:odd) &
    !$acc reduction(min:least) reduction(*:factors, turn) reduction(max:most) reduction(+:z)
    do i = 1, n
      both = iand(both, v(i))
      either = ior(either, v(i))
      odd = ieor(odd, v(i))
      least = min(least, int(50 - i, 1))
      factors = factors * 2
      most = max(most, -real(i))
      z = z + cmplx(i, -1, 8)
      turn = turn * (0, 1)
    end do
    if (both /= 256 .or. either /= ior(1024, iany(v)) .or. odd /= ieor(5, iparity(v))) error stop 2
    if (least /= 13 .or. factors /= 3 * 2_8**n .or. most /= -1) error stop 3
    if (z /= (704, -35) .or. turn /= (0, 2)) error stop 4
  end subroutine

  subroutine logicals
    logical :: every, same
    logical(1) :: some
    logical(8) :: differ
    integer :: i, last
    do last = 0, 5
      every = .true.; some = .false.; same = last > 3; differ = last > 2
      !$acc parallel loop num_gangs(2) reduction(.and.:every) reduction(.OR.:some) &
      !$acc reduction(.eqv.:same) reduction(.neqv.:differ)
      do i = 1, n
        every = every .and. i > last
        some = some .or. i <= last
        same = same .eqv. i > last
        differ = differ .neqv. i <= last
      end do
      if ((every .neqv. last == 0) .or. (some .neqv. last > 0)) error stop 5
      if (same .neqv. (last > 3 .eqv. mod(last, 2) == 0)) error stop 6
      if (differ .neqv. (last > 2 .neqv. mod(last, 2) == 1)) error stop 7
    end do
  end subroutine

  subroutine arrays
    integer :: i, j, counts(-1:1, 2), part(5), rows(4), row
    real, allocatable :: peaks(:)
    counts = 1; part = 1
    allocate(peaks(2:4), source=-1.0)
    !$acc parallel loop num_gangs(3) reduction(+:counts, part(2:3)) reduction(max:peaks)
    do i = 1, 36
      counts(mod(i, 3) - 1, :) = counts(mod(i, 3) - 1, :) + [1, 2]
      part(2 + mod(i, 2)) = part(2 + mod(i, 2)) + 1
      peaks(2 + mod(i, 3)) = max(peaks(2 + mod(i, 3)), real(i))
    end do
    if (any(counts(:, 1) /= 13) .or. any(counts(:, 2) /= 25)) error stop 8
    if (any(part /= [1, 19, 19, 1, 1]) .or. any(peaks /= [36, 34, 35])) error stop 9

    !$acc parallel loop gang private(row)
    do j = 1, 4
      row = j
      !$acc loop vector reduction(+:row)
      do i = n, 1, -j
        row = row + i
      end do
      rows(j) = row
    end do
    if (any(rows /= [(j + sum([(i, i = n, 1, -j)]), j = 1, 4)])) error stop 10
  end subroutine

  subroutine dummies(total, bins)
    real(8), intent(inout) :: total, bins(0:)
    integer :: i
    !$acc parallel loop num_gangs(2) reduction(+:total, bins)
    do i = 1, n
      total = total + i
      bins(mod(i, 4)) = bins(mod(i, 4)) + 1
    end do
  end subroutine
end program
