! Each lane has its own automatic arrays and temporaries.  They come from the heap, and Oclgrind
! takes the reuse of a block for a race.
! { dg-set-target-env-var OCLGRIND_DATA_RACES 0 }

program temporaries
  implicit none
  call run(4, 40)

contains

  subroutine run(m, n)
    integer, intent(in) :: m, n
    integer :: a(m, n), rows(n, m), want(m, n), i, j
    a = reshape([(i, i = 1, m * n)], [m, n])
    want = a(m:1:-1, :)
    rows = 0
    !$acc parallel loop
    do j = 1, n
      a(:, j) = a(m:1:-1, j)
      block
        integer :: mine(m)
        mine = a(:, j)
        rows(j, :) = mine
      end block
      call rotate(m, rows(j, :))
    end do
    if (any(a /= want) .or. any(transpose(rows) /= cshift(want, 1))) error stop 1
  end subroutine

  subroutine rotate(m, x)
    !$acc routine seq
    integer :: m, x(m), saved(m)
    saved = x
    x(:m - 1) = saved(2:)
    x(m) = saved(1)
  end subroutine
end program
