! Do loops with any step and kind, collapse, tile, cycle, and other control flow in a body.

program loops
  implicit none
  integer :: step

  do step = -4, 4
    if (step == 0) cycle
    call steps(-9, 11, step)
    call steps(11, -9, step)
    call steps(3, 3, step)
  end do
  call nests(2, -3)
  call kinds
  call control

contains

  subroutine steps(first, last, step)
    integer, intent(in) :: first, last, step
    integer :: got(-9:11), i, want(-9:11)
    got = 0; want = 0
    want(first:last:step) = 3
    !$acc parallel loop
    do i = first, last, step
      got(i) = got(i) + 1
    end do
    !$acc kernels loop
    do i = first, last, step
      got(i) = got(i) + 2
    end do
    if (any(got /= want)) error stop 1
  end subroutine

  subroutine nests(up, down)
    integer, value :: up, down
    integer :: got(5, 7, 3), want(5, 7, 3), i, j, k
    got = 0; want = 0
    !$acc parallel loop collapse(3)
    do k = 3, 1, -1
      do j = 7, 1, down
        do i = 1, 5, up
          if (i == j) cycle
          got(i, j, k) = i + 10 * j + 100 * k
        end do
      end do
    end do
    forall (i = 1:5:up, j = 7:1:down, k = 1:3, i /= j) want(i, j, k) = i + 10 * j + 100 * k
    if (any(got /= want)) error stop 2

    !$acc parallel loop tile(2, *)
    do j = 1, 7
      do i = 5, 1, -2
        got(i, j, :) = got(i, j, :) + 1
      end do
    end do
    want(1:5:2, :, :) = want(1:5:2, :, :) + 1
    if (any(got /= want)) error stop 3

    !$acc parallel
    !$acc loop gang
    do k = 1, 3
      !$acc loop worker
      do j = k, 7, k
        !$acc loop vector
        do i = min(j, 5), 1, -k
          got(i, j, k) = -1
        end do
        !$acc end loop
      end do
    end do
    !$acc end parallel
    do k = 1, 3
      do j = k, 7, k
        want(min(j, 5):1:-k, j, k) = -1
      end do
    end do
    if (any(got /= want)) error stop 4
  end subroutine

  subroutine kinds
    integer(1) :: small
    integer(8) :: big, total
    integer :: last, i
    total = 0
    !$acc parallel loop reduction(+:total)
    do small = -50_1, 60_1, 7_1
      total = total + small
    end do
    if (total /= 40) error stop 5
    !$acc parallel loop reduction(+:total)
    do big = 2_8**40, 0, -2_8**38
      total = total + big / 2_8**38
    end do
    if (total /= 50) error stop 6

    ! The number of iterations is fixed when the loop starts.
    last = 4
    !$acc serial loop copy(last)
    do i = 1, last
      last = last + 1
    end do
    if (last /= 8) error stop 7
  end subroutine

  subroutine control
    integer :: got(12), i, j, m
    !$acc parallel loop
    outer: do i = 1, 12
      got(i) = 0
      do j = 2, i - 1
        if (mod(i, j) == 0) exit
      end do
      if (j == i) cycle outer
      m = i
      !$acc loop seq
      do while (m > 1)
        m = m / 2
        got(i) = got(i) + 1
      end do
      block
        integer :: extra
        select case (i)
        case (:4, 12); extra = 10
        case (8:9); extra = 20
        case default; extra = j * 100
        end select
        associate (mine => got(i))
          mine = mine + extra
        end associate
      end block
    end do outer
    if (any(got /= [10, 0, 0, 12, 0, 202, 0, 23, 23, 203, 0, 13])) error stop 8
  end subroutine
end program
